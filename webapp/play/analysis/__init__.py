"""Judges shots: hints during a game, and reviews after it."""
