"""A contest of bots, as `battleship bench` runs it: its plan, games, results and report.

entry     someone else's program, which plays beside our strategies
hider     a way to place the fleets that the players shoot at
match     a series of games in which both sides remember the earlier games
standing  the results of one player against one hider
forfeit   a game that an entry loses by failing; after three in a row, the entry is "given up"
"""
