"""The chance of a hit in each cell."""
