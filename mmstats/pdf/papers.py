"""The sizes of paper, with typst's names for them. They can be listed without loading typst."""

PAPERS = {"a4": "a4", "letter": "us-letter"}
