"""Speed and coverage, each measured against a peer or a target in the same run. `make bench` runs them all."""
