"""A contest of bots: its plan, its games, its results and its report."""
