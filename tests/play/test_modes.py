from dataclasses import replace
from random import Random
from statistics import fmean

import pytest

from tests.helpers.boards import drawn
from webapp.bots.shooting.strategies import STRATEGIES
from webapp.play import turns
from webapp.play.modes import MODES, setup_modes
from webapp.play.modes.mode import Setup
from webapp.play.summary import summarise
from webapp.rules.cells import parse_cell
from webapp.rules.errors import RuleError
from webapp.rules.game import Game
from webapp.rules.match import Level
from webapp.rules.ruleset import CLASSIC, Turn
from webapp.rules.search.budget import Budget
from webapp.rules.search.placing import random_layout
from webapp.storage.games.records import format_match, parse_match

COMPUTER = MODES["computer"]


def classic(seed, level=Level.MEDIUM, mode="computer"):
    rng = Random(seed)
    return MODES[mode].start(Setup(CLASSIC, random_layout(CLASSIC, rng), level), rng, Budget())


def computers_shots(match):
    """Returns the computer's shots in a game in which the player's turns are skipped."""
    while not match.over:
        match = COMPUTER.after_shot(replace(match, game=replace(match.game, turn=1)))
    return match.game.shots


def test_each_level_up_to_hard_sinks_a_fleet_clearly_sooner_than_the_one_below():
    easy, medium, hard = (
        fmean(len(computers_shots(classic(seed, level))) for seed in range(20))
        for level in (Level.EASY, Level.MEDIUM, Level.HARD)
    )
    assert easy > medium + 15 > hard + 20


def test_the_admiral_reads_a_habit_that_hard_does_not():
    rim = " ".join(["aaaaa.bbbb", *["." * 10] * 4, *["c........d"] * 3, "." * 10, "....ee...."])
    hard, admiral = (
        fmean(
            len(computers_shots(COMPUTER.start(Setup(*drawn(rim), level), Random(seed), Budget())))
            for seed in range(4)
        )
        for level in (Level.HARD, Level.ADMIRAL)
    )
    assert admiral < hard - 10


def test_a_game_repeats_from_its_seed_and_another_game_goes_differently():
    first, second = classic(1, Level.EASY), classic(2, Level.EASY)
    assert computers_shots(first) == computers_shots(first)
    assert computers_shots(first)[:10] != computers_shots(second)[:10]


def test_the_computer_fires_until_it_misses_when_a_hit_earns_a_shot():
    rules, layout = drawn("aa bb cc ..", turn=Turn.AGAIN)
    match = COMPUTER.start(Setup(rules, layout, Level.HARD), Random(0), Budget())
    match = replace(match, game=Game.start(rules, (layout, layout)))
    game = turns.fire(match, 0, parse_cell("D1")).game
    assert len(game.views[1].shots) > 1
    assert game.turn == 0 or game.winner == 1


@pytest.mark.parametrize("mode", MODES)
def test_a_match_can_be_stored_and_summarised_at_every_step(mode):
    match, stages = classic(0, mode=mode), []

    def ready(match):
        stages.append(summarise(match).stage)
        stored = format_match(match)
        again = parse_match(stored.encode(), MODES)
        assert (format_match(again), again) == (stored, match)  # `RecentMatches` relies on this.
        while MODES[mode].acting_side(match, match.next_to_act) != match.next_to_act:
            match = turns.hand_over(match, 0)
        return match

    assert match.game.unplaced == ([1] if MODES[mode].two_people else [])
    for side in match.game.unplaced:
        match = turns.place_fleet(ready(match), side, random_layout(CLASSIC, Random(1)), "Bo")
    while not match.over:
        side = match.next_to_act
        cell = next(STRATEGIES["hunt"](match.game.views[side], Random(0), Budget()))
        match = turns.fire(ready(match), side, cell)
    summary = summarise(match)
    assert [*dict.fromkeys(stages), summary.stage] == ["new", "playing", "over"]
    assert [end.moves for end in summary.finishes] == [len(v.shots) for v in match.game.views]
    for action in (turns.resign, turns.take_hint, turns.hand_over):
        with pytest.raises(RuleError):
            action(match, 0)


@pytest.mark.parametrize("mode", setup_modes())
def test_a_rematch_keeps_the_rules_and_the_seats_but_no_hidden_fleet(mode):
    match = classic(0, Level.HARD, mode)
    again = MODES[mode].rematch(match, Random(1), False)
    assert (again.mode, again.seats, again.game.rules) == (mode, match.seats, CLASSIC)
    assert again.seed != match.seed
    for side in (0, 1):
        assert not again.game.layout(side) or again.game.layout(side) != match.game.layout(side)
