"""General tools that know nothing about Battleship, such as settings, charts and processes."""
