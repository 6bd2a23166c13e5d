"""Hero Lab's exports."""
