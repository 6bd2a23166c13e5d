"""Questions about single rolls."""
