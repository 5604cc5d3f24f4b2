"""The rules of Battleship, in plain Python.

Glossary:
    cell       One square of the board. Rows and columns count from 0 at the top left.
    placement  Where one ship lies: its start cell, direction and size.
    layout     A placement for each ship, in the fleet's order.
    mask       A set of cells, stored as the bits of an int. A *place* is the mask of one ship.
    shot       A cell that was fired at, with its answer. The answer may *name* the ship.
    volley     The cells fired at before any answer is given: one, or several in a salvo.
    view       What one side knows about the other's fleet: the rules and its own shots.
    wreck      A sunk ship. The shots may not yet prove where it lies.
    no-touch   The optional rule that ships may not touch, even at a corner.

Read `cells`, `ruleset`, `grid`, `shots`, `view`, `game` and `match` in that order. `search` places
fleets and works out what the shots prove. `gamefile` checks the course's game files.
"""
