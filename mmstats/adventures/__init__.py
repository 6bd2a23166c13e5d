"""Playing scenes in a row, and telling how the evening goes."""
