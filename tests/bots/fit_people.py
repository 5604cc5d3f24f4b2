"""Fits the cell weights of `webapp/bots/opponents/human_placement.py`, and prints them.

    python -m tests.bots.fit_people

The counts are from C. Liam Brown's Battleship site, 2015 to 2021, and he published them under the
MIT licence (GitHub: cliambrown/battleship-data). For each cell, top row first, they are the games
in which the human player had a ship there. They cover the games against his two probability
opponents, without autoplay.
"""

import numpy as np

from webapp.bots.odds.atlas import atlas_for
from webapp.bots.opponents.human_placement import SIDE, octant
from webapp.rules.cells import Cell
from webapp.rules.ruleset import CLASSIC

GAMES = 54_652
COUNTS = """
    10204  9844 10727 10591 10726 10383 10300 10474  9796  9546
    10041  9095  9223  9352  9224  9270  9279  9225  9190 10502
    11099  9270  8475  8237  8010  8005  8345  8616  9333 11381
    10890  9555  8392  8080  8030  8244  8434  8462  9488 10968
    10950  9679  8352  8227  8402  8592  8210  8373  9021 10727
    10538  9692  8358  8271  8313  8544  8121  8295  8877 10455
    10426  9574  8549  8314  8186  8212  8068  8320  8904 10162
    10464  9096  8541  8332  8231  8204  8108  8425  8764 10344
     9477  8972  9193  9296  8984  9033  8876  8919  8606 10007
     9397 10125 11019 10556 10461  9948  9940 10214 10168 10366
"""
SHARES = np.array(COUNTS.split(), float) / GAMES
CELLS = [Cell(row, col) for row in range(SIDE) for col in range(SIDE)]
ROUNDS, DRAWS, STEP = 80, 400_000, 0.3


def shares_under(weights, apart, rng, draws=DRAWS):
    """Returns how often each cell has a ship. Fleets are drawn, and dropped if they clash."""
    atlas = atlas_for(CLASSIC)
    covers = atlas.place_to_cells[:, [CLASSIC.grid.index(cell) for cell in CELLS]]
    liking, fleets = np.exp(covers @ np.log(weights)), np.zeros((draws, 0), int)
    for size in CLASSIC.sizes:
        places = np.r_[atlas.kind_spans[atlas.sizes.index(size)]]
        ships = rng.choice(places, len(fleets), p=liking[places] / liking[places].sum())
        clear = atlas.compatibility(apart)[fleets, ships[:, None]].all(axis=1)
        fleets = np.column_stack([fleets, ships])[clear]
    return np.bincount(fleets.ravel(), minlength=len(covers)) @ covers / len(fleets)


def fit(apart, rng):
    """Fits a weight for each cell. Symmetric cells share one weight."""
    alike = np.array([[octant(a) == octant(b) for b in CELLS] for a in CELLS])
    weights = np.ones(len(CELLS))
    for _ in range(ROUNDS):
        weights *= (alike @ SHARES / (alike @ shares_under(weights, apart, rng))) ** STEP
    return weights / weights.mean()


def main():
    rng = np.random.default_rng(0)
    for name, apart in (("MAY_TOUCH", False), ("APART", True)):
        weights = fit(apart, rng).round(3)
        error = 100 * abs(shares_under(weights, apart, rng, 10 * DRAWS) - SHARES).max()
        print(f"{name} = (  # The largest error in a cell is {error:.1f} percentage points.")
        for row in range(SIDE // 2):
            print(f"    {tuple(weights[row * SIDE : row * SIDE + row + 1].tolist())},")
        print(")")


if __name__ == "__main__":
    main()
