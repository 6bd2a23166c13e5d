"""Yardsticks for the tactics. They are for development, and are not in the wheel."""
