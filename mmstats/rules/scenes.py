"""The limits of a scene, for which a fight's tally has room."""

MOST_ENDINGS, MOST_TASKS = 16, 16
