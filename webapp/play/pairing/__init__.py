"""Finds people an opponent: a stranger from the public queue, or another member of a room."""
