"""Searches that can take exponential time. Each one spends from a `Budget` of work."""
