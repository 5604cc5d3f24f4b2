"""Tests a team's server against the exercise's requirements."""
