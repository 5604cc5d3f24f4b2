"""The course's game-file format: decode bytes, tidy the text, then check what it says."""
