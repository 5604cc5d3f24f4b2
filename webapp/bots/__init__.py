"""Computer players: how they choose shots, compute hit chances and hide their fleets.

Glossary (`webapp/rules/__init__.py` defines view, mask, place and layout)
--------
strategy     A function from a view, a random generator and a work budget to cells, best first.
admiral      The strongest strategy.
fit          A layout fits a view if it would have given the same answers.
kind         All the ships of one size. They are interchangeable until an answer names one.
damaged      A damaged ship has been hit at least once. The other ships are *unhit*.
open hit     A hit that is not known to belong to a sunk ship.
atlas        A numbered list of all the places on a board, with matrices that describe them.
explanation  A partial layout that covers every hit. The ships that it leaves out are *unplaced*.
habit        A way of hiding a fleet, such as along the rim. It gives each place a weight.
hider        A function that returns a random layout.
reputation   What the admiral knows about an opponent when a game begins: their earlier fleets.
hunt         The shots of a game that were fired while no ship was damaged and afloat.

A comment such as `[row, place]` names an array's axes. A `row` is one explanation in a table of
explanations, and a `cell` is a cell's index in a mask. Each row of the board has one spare index
at its end, so a 5×1 board has 6 indexes. The examples slice the spare index off.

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

A hit at A2 has two explanations: the first two places. A2 has been fired at, so its chance is 0:

>>> view = view.after(Shot(parse_cell("A2"), Outcome.HIT))
>>> hit_chances(view, Budget()).cells.round(2).tolist()
[[0.5, 0.0, 1.0, 0.5, 0.0]]

The classic fleet has 30 billion layouts, too many to list. Most of this package is about getting
nearly the same numbers without listing them.

Reading order
-------------
shooting/   `strategies` defines a strategy, and `simple` has all of them except the admiral.
odds/       `arrays` and `counting` give rough chances on any board. `atlas`, `explanations` and
            `layout_counts`, which has the formula, give better ones. `chances` picks the method.
opponents/  `habits`, `human_placement` and `priors` say how fleets are hidden. `reputation`,
            `learning` and `tendencies` use past games, and `inference` uses this game's shots.
shooting/   `admiral` and `cover` turn the chances into the best shot.
hiding/     `evasion` is how the admiral hides its fleet. `hiders` has the other ways.
Then `players` and `referee` play one game. `webapp/contest` plays many (`arena`, `standings`).
"""

import os

# Our matrices are small, so BLAS threads would only compete with the server's workers. BLAS reads
# these variables when NumPy is first imported.
for _variable in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
    os.environ.setdefault(_variable, "1")
