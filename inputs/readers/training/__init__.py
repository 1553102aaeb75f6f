"""Training logs, as Keras, Ultralytics, Hugging Face, Lightning and hand-written loops leave them."""
