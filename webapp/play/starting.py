"""New games, the fleets that are placed in them later, and rematches."""

from dataclasses import replace
from random import Random

from webapp.bots.hiding import hide_well
from webapp.rules.budget import Budget
from webapp.rules.cells import Layout
from webapp.rules.errors import NoLayoutFoundError, RuleError
from webapp.rules.game import Game, other
from webapp.rules.placing import random_layout, rearranged
from webapp.rules.ruleset import Rules
from webapp.storage.records import Level, Mode, Record


def new_game(
    mode: Mode,
    level: Level,
    rules: Rules,
    layout: Layout,
    rng: Random,
    budget: Budget,
    name: str = "",
) -> Record:
    """`layout` is the player's fleet, or in solo mode the hidden one."""
    layouts: tuple[Layout | None, Layout | None] = (layout, None)
    if mode is Mode.SOLO:
        layouts = ((), layout)
    elif mode is Mode.COMPUTER:
        layouts = (layout, _another(rules, layout, rng, budget, hidden=level is Level.ADMIRAL))
    names = (name if mode.two_people else "", "")
    return Record(mode, level, rng.getrandbits(128), Game.start(rules, layouts), names)


def _another(
    rules: Rules, known: Layout, rng: Random, budget: Budget, *, hidden: bool = False
) -> Layout:
    """A fleet that fits once always gets a second layout, even if it fills the board."""
    try:
        return hide_well(rules, rng, budget) if hidden else random_layout(rules, rng, budget=budget)
    except NoLayoutFoundError:
        return rearranged(rules, known, rng)


def place_fleet(record: Record, side: int, layout: Layout, name: str) -> Record:
    if side not in record.unplaced:
        raise RuleError("That fleet has already been placed.")
    game = record.game
    layouts = (layout, game.layout(1)) if side == 0 else (game.layout(0), layout)
    names = (name, record.names[1]) if side == 0 else (record.names[0], name)
    return replace(
        record, game=Game.start(game.rules, layouts, game.first), names=names, holder=None
    )


def rematch(record: Record, rng: Random, *, same_fleet: bool) -> Record:
    """Two people have seen each other's fleets, so both place again, and swap the first shot."""
    if not record.over:
        raise RuleError("Finish this game before a rematch.")
    game, budget = record.game, Budget()
    if record.mode.two_people:
        empty = Game.start(game.rules, (None, None), other(game.first))
        return Record(record.mode, record.level, rng.getrandbits(128), empty, record.names)
    layout = game.layout(0) or game.layout(1) or ()
    if record.mode is Mode.SOLO or not same_fleet:
        layout = _another(game.rules, layout, rng, budget)
    return new_game(record.mode, record.level, game.rules, layout, rng, budget)
