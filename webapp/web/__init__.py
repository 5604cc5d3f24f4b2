"""The Flask app: a blueprint for each feature. No other package imports Flask."""
