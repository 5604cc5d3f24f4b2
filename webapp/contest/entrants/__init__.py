"""Other people's programs, as players in a contest."""
