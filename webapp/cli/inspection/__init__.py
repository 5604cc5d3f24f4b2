"""The parts of check-server: running a team's server, playing it, and the points it is tried on."""
