"""Running a fight, and explaining it."""
