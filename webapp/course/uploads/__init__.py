"""Reads the files, folders and zips that people hand in, and writes results as CSV."""
