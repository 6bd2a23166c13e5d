"""The records of a fight, and the plain operations on them. Nothing here knows a rule."""
