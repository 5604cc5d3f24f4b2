"""Stored games, with their history, reviews and attempts."""
