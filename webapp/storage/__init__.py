"""Everything that is kept, in one SQLite file. No other package speaks SQL."""
