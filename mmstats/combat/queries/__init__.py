"""What the rules say of a fight as it stands: modifiers, defenses, and which actions are legal."""
