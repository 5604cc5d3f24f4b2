"""Reads the teams' work from a folder or a zip."""
