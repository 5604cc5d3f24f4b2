"""The computer as an opponent: how it fires, and what it remembers."""
