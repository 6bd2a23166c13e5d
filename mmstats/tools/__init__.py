"""What to change in an encounter or on a character: a file for each command."""
