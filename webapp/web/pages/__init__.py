"""One blueprint for each feature."""
