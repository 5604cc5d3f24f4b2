"""Contests of bots: `battleship contest` for teams, and `battleship bench` for measuring.

entry     someone else's program, which plays beside our strategies
hider     a way to place the fleets that the players shoot at
match     a series of games in which both sides remember the earlier games
standing  the results of one player against one hider
forfeit   a game that an entry loses by failing; after several in a row, the entry is "given up"
warm-up   games that do not count, which show how an entry must be started and read
"""
