"""Tests a team's server. Each check covers one point in the exercise's list of requirements."""
