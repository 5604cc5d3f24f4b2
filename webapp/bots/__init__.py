"""Computer players, hit chances, fleet hiding, and the arena that measures them.

Glossary
--------
view         What one side knows: the rules, its own shots and their answers.
strategy     A function from a view, a random generator and a budget of work to cells, best first.
player       Anything that can start a game, choose a shot and hear the answer.
mask         A set of cells, as the bits of an int (see `rules/grid.py`).
place        The cells where one ship might lie.
layout       A place for every ship. It *fits* a view if it would have given the same answers.
kind         All the ships of one size, which are alike until an answer names one.
damaged      Of a ship: hit at least once. The others are *unhit*.
open hit     A hit that is not known to belong to a sunk ship.
explanation  A partial layout that accounts for every hit. The ships it omits are *unplaced*.
habit        A way of hiding a fleet, such as along the rim. It gives each place a weight.
hider        A function that draws a layout.
reputation   What the admiral knows of an opponent when a game begins: their earlier fleets.
hunt         The shots of a game that were fired while no ship was damaged and afloat.

A comment such as `[row, place]` names an array's axes. A `row` is one explanation in a table of
them, and a `cell` is a cell's index in a mask. Each row of the board has one spare index at its
end, so a 5×1 board has 6; the examples slice it off.

A worked example
----------------
One ship of three cells lies on a board of five. It has three places:

    ###--    -###-    --###

The chance of a hit in a cell is the share of the fitting layouts that cover it:

>>> from random import Random
>>> from webapp.bots.odds.chances import hit_chances
>>> from webapp.bots.shooting.strategies import STRATEGIES
>>> from webapp.rules.search.budget import Budget
>>> from webapp.rules.cells import format_cell, parse_cell
>>> from webapp.rules.ruleset import Rules, Ship
>>> from webapp.rules.shots import Outcome, Shot
>>> from webapp.rules.view import View
>>> view = View(Rules(5, 1, (Ship("Cruiser", 3),)))
>>> hit_chances(view, Budget()).cells.round(2).tolist()
[[0.33, 0.67, 1.0, 0.67, 0.33]]
>>> format_cell(next(STRATEGIES["density"](view, Random(0), Budget())))
'A3'

A hit at A2 has two explanations, the first two places. A2 itself is no longer worth a shot:

>>> view = view.after(Shot(parse_cell("A2"), Outcome.HIT))
>>> hit_chances(view, Budget()).cells.round(2).tolist()
[[0.5, 0.0, 1.0, 0.5, 0.0]]

The classic fleet has 30 billion layouts, too many to list. Most of this package is about getting
nearly the same numbers without listing them.

Reading order
-------------
strategies, simple   What a strategy is, and the four plain ones.
arrays, counting     Counting each ship's places on its own: rough, but cheap on any board.
atlas                Every place, numbered, so that counting becomes matrix products.
explanations         Listing the explanations; `sampling` thins them when there are too many.
belief               Counting the layouts behind each explanation. The formula is there.
chances              Those counts as the hit chances that players are shown.
habits, people       How people hide fleets; `priors` has the habits as matrices.
reputation, learning What one opponent's past fleets say; `noticing` picks what to tell them.
inference            Which habit this game's shots point to.
admiral, cover       From chances to the best shot.
evasion              The admiral's own hiding.
players, referee     What can play a game, and who counts its moves.
hiding, arena        Other hiders, and matches against them; `standings` has the statistics.
"""

import os

# The matrices here are small: BLAS threads would only fight the server's own workers.
# BLAS reads these when NumPy is first imported.
for _variable in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
    os.environ.setdefault(_variable, "1")
