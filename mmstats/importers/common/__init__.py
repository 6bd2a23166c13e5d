"""What all readers share. Each fills in a `Draft`, which makes the character."""
