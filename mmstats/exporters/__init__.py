"""Characters written as the sheets that other tools and game masters use."""
