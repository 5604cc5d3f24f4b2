"""Stores everything in one SQLite file. No other package uses SQL."""
