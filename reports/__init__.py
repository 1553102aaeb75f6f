"""Results as a chapter, and the chapter in each format."""
