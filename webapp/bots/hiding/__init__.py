"""Ways to hide a fleet."""
