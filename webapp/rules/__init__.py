"""The rules of Battleship, in plain Python.

Glossary:
    cell       one square, counted from 0 at the top left
    placement  where one ship lies: start cell, direction and size
    layout     a placement for each ship of the fleet, in the fleet's order
    mask       a set of cells as the bits of an int; a *place* is a placement's mask
    shot       a cell that was fired at, with its answer
    volley     the cells fired at before any answer is heard: one, or several in a salvo
    view       what one side knows of the other's waters: the rules and its own shots
    wreck      a sunk ship; the shots may not yet prove where it lay
"""
