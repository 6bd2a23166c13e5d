"""Character sheets from other tools, in a folder for each source."""
