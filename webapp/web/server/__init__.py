"""The processes of `battleship serve`: a supervisor, and for each core a worker with a helper."""
