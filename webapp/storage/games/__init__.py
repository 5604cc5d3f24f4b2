"""Stored games, and what is kept about them: history, reviews and attempts."""
