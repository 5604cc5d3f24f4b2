"""Plumbing that knows nothing of Battleship: settings, paths, charts and other programs."""
