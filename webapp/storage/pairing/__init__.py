"""The people who wait to be paired: in the public queue, or in a room. Times here are uptime."""
