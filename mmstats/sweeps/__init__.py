"""One question for every combination of some of its arguments."""
