"""What the pages about a game share: starting it, showing it and reviewing it."""
