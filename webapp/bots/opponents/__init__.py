"""How people hide their fleets, and what the admiral learns about one opponent."""
