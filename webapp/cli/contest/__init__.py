"""Other people's bots in the bench, and its results.

entries    What the flags say of each entry.
outsider   What the two kinds of outside player share: a process, and forfeits running.
piped      A bot that plays over its own input and output.
relayed    A player from the exercise, which starts `relay` as its server.
plan       The games to be played, and the playing of them.
results    The table, the CSV and the charts.
report     The page to show a room.
"""
