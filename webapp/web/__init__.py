"""The Flask app. `pages` has a blueprint for each feature. No other package imports Flask."""
