"""Finds how to start an entry, and how it writes a shot, in games that do not count."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from webapp.bots.referee import referee
from webapp.contest.entrants.entries import SERVER, Entry
from webapp.contest.entrants.piped import PipedPlayer
from webapp.contest.entrants.program_player import with_protocol_names
from webapp.contest.entrants.relayed import RelayedPlayer, board_flags
from webapp.exercise.conventions import SHOT_CONVENTIONS, Convention
from webapp.rules.cells import Cell, Direction, Layout, Placement
from webapp.rules.errors import RuleError
from webapp.rules.ruleset import Rules
from webapp.rules.search.placing import random_layout


class Attempt(NamedTuple):
    entry: Entry
    has_won: bool
    hits: int
    took_its_flags: bool
    shots: list[Cell]
    strays: int  # The number of shots off the board.
    seconds: float

    @property
    def merit(self) -> tuple[int, ...]:
        return self.has_won, self.hits, self.took_its_flags, -self.strays


def player_for(entry: Entry) -> PipedPlayer | RelayedPlayer:
    return RelayedPlayer(entry) if entry.starts_a_server else PipedPlayer(entry)


def warm_up(entry: Entry, rules: Rules) -> Attempt:
    """Returns the best attempt. Its entry has the flags and the convention that it was given."""
    fleet, attempts = _fleet_in_the_far_corner(rules), list[Attempt]()
    for flags in _flags_to_try(entry, rules):
        attempt = _play(entry._replace(words=[*entry.words, *flags]), rules, fleet)
        convention = entry.convention if attempt.has_won else _likeliest_convention(attempt, rules)
        if convention != entry.convention:
            attempt = _play(attempt.entry._replace(convention=convention), rules, fleet)
        attempts.append(attempt)
        if attempt.has_won and not attempt.strays:
            break
    return max(attempts, key=lambda attempt: attempt.merit)


def _flags_to_try(entry: Entry, rules: Rules) -> Iterator[list[str]]:
    """Yields no flags first, and then the exercise's flags for a player."""
    yield []
    if not entry.starts_a_server:
        return
    size, *ships = board_flags(with_protocol_names(rules))
    yield [size]
    if not entry.is_told_its_server:
        whole = " ".join([f"--server-command={SERVER}", size, *ships, "--play"])
        yield from ([whole, size], [whole], [f"--server-command={SERVER}"])


def _fleet_in_the_far_corner(rules: Rules) -> Layout:
    """A player that counts from 0 cannot reach the last cell, so it cannot win here by luck."""
    rng, size = Random("warm-up"), rules.sizes[-1]
    corner = Placement(Cell(rules.height - 1, rules.width - size), Direction.ACROSS, size)
    if size > rules.width:
        corner = Placement(Cell(rules.height - size, rules.width - 1), Direction.DOWN, size)
    try:
        return random_layout(rules, rng, {len(rules.ships) - 1: corner})
    except RuleError:  # The other ships need that corner.
        return random_layout(rules, rng)


def _play(entry: Entry, rules: Rules, fleet: Layout) -> Attempt:
    player = player_for(entry)
    try:
        game = referee(player, rules, fleet, Random(0))
    finally:
        player.stop()
    hits = sum(cell in player.shots for ship in fleet for cell in ship.cells)
    took_its_flags = "usage:" not in player.errors.lower()
    strays = sum(cell not in rules.grid for cell in player.shots)
    seconds = sum(game.move_seconds)
    return Attempt(entry, not game.forfeit, hits, took_its_flags, player.shots, strays, seconds)


def _likeliest_convention(attempt: Attempt, rules: Rules) -> Convention:
    """Returns the convention that puts the most of the shots on the board."""
    tried = attempt.entry.convention
    written = [tried.numbers(cell) for cell in attempt.shots]
    return max(
        [tried, *SHOT_CONVENTIONS],
        key=lambda convention: sum(convention.cell(*each) in rules.grid for each in written),
    )
