"""The admiral learns an opponent from their finished games, and from nothing else."""

from functools import cache
from random import Random
from statistics import fmean

import numpy as np
import pytest

from tests.helpers.boards import fleet
from webapp.bots.hiding.hiders import HIDERS
from webapp.bots.odds.atlas import atlas_for
from webapp.bots.opponents.learning import prior_for
from webapp.bots.opponents.priors import places_of
from webapp.bots.opponents.reputation import GAMES_REMEMBERED, STRANGER, Reputation
from webapp.bots.opponents.tendencies import clearest_tendency
from webapp.bots.players import StrategyPlayer
from webapp.bots.referee import referee
from webapp.bots.shooting.strategies import STRATEGIES, strategy_against
from webapp.rules.game import Game
from webapp.rules.ruleset import CLASSIC, QUICK, RUSSIAN, Rules
from webapp.rules.search.budget import Budget
from webapp.rules.search.placing import random_layout

LARGE = Rules(18, 18)


@cache
def fleets(hider, count, first=0, rules=CLASSIC):
    return tuple(HIDERS[hider](rules, Random(seed)) for seed in range(first, first + count))


def with_one_ship_moved(layout):
    return layout, random_layout(CLASSIC, Random(1), dict(enumerate(layout[:4])))


def shots(reputation, layouts, rules=CLASSIC):
    games = [
        referee(StrategyPlayer("admiral", reputation), rules, each, Random(0)) for each in layouts
    ]
    return fmean(game.score for game in games)


def likelihood_gain(reputation, layouts):
    """Returns how much likelier the reputation makes these fleets, as a geometric mean."""
    atlas = atlas_for(CLASSIC)

    def logs(known):
        prior = prior_for(CLASSIC, atlas, known)
        chances = [prior.chances_of(atlas, places_of(atlas, each)) for each in layouts]
        return np.log(chances @ prior.shares / prior.shares.sum()).mean()

    return np.exp(logs(reputation) - logs(STRANGER))


def test_the_admiral_fires_the_same_shot_wherever_the_ships_really_lie():
    past = fleets("uniform", 4)
    strategy, compared = strategy_against("admiral", Reputation(True, past)), 0
    for seed in range(12):
        layouts = [past[-1] if seed % 3 == 0 else past[0], *fleets("people", 1, first=seed)]
        games = [Game.solo(CLASSIC, layout) for layout in layouts]
        while games[0].views[0] == games[1].views[0]:
            one, other = (next(strategy(game.views[0], Random(seed), Budget())) for game in games)
            assert one == other
            games, compared = [game.fire(0, one) for game in games], compared + 1
    assert compared > 20


def test_only_the_admiral_uses_the_reputation():
    known = Reputation(True, fleets("rim", 3))
    assert [
        name for name in STRATEGIES if strategy_against(name, known) is not STRATEGIES[name]
    ] == ["admiral"]


@pytest.mark.parametrize("rules", [CLASSIC, QUICK, RUSSIAN, LARGE, Rules(3, 3, fleet(3, 3, 3))])
def test_a_fleet_that_is_used_again_is_sunk_at_once_and_a_new_one_is_still_sunk(rules):
    same, new = (random_layout(rules, Random(seed)) for seed in (1, 2))
    known = Reputation(True, (same,) * 3)
    assert shots(known, [same], rules) <= sum(rules.sizes) + 1
    assert shots(known, [new], rules) <= rules.width * rules.height


@pytest.mark.parametrize("hider", ["apart", "rim", "corners", "diagonal", "stripes"])
def test_the_admiral_learns_a_habit_whether_or_not_it_is_listed(hider):
    assert likelihood_gain(Reputation(fleets=fleets(hider, 8)), fleets(hider, 20, first=100)) > 3


def test_a_learnt_habit_saves_shots():
    known, new = Reputation(fleets=fleets("stripes", 20)), fleets("stripes", 8, first=100)
    assert shots(known, new) < shots(STRANGER, new) - 5


def test_the_admiral_prefers_the_opponents_favourite_cells_on_a_large_board_too():
    known = Reputation(fleets=fleets("rim", 20, rules=LARGE))
    game, rng = Game.solo(LARGE, fleets("inland", 1, rules=LARGE)[0]), Random(0)
    for _ in range(6):  # The first shot only tests the opponent's last fleet.
        game = game.fire(0, next(strategy_against("admiral", known)(game.views[0], rng, Budget())))
    assert sum(bool({0, 17} & set(cell)) for cell in game.shots) >= 5


def test_each_repeated_fleet_makes_another_repeat_likelier():
    atlas, past = atlas_for(CLASSIC), fleets("uniform", 4)

    def chance_of_the_last(known):
        prior = prior_for(CLASSIC, atlas, Reputation(fleets=known))
        swaps = 2  # The fleet's two ships of three cells can swap places.
        return swaps * prior.chances_of(atlas, places_of(atlas, known[-1])) @ prior.shares

    assert 0.01 < chance_of_the_last(past) < 0.1
    assert chance_of_the_last(past[-1:] * 4) > 0.7


def test_the_admiral_sees_no_habit_in_random_fleets():
    known = Reputation(fleets=fleets("uniform", 20))
    assert 0.85 < likelihood_gain(known, fleets("uniform", 40, first=100)) < 1.3


def test_the_admiral_learns_that_part_of_a_fleet_stays_put():
    kept = dict(enumerate(fleets("uniform", 1)[0][3:], 3))
    partly = tuple(random_layout(CLASSIC, Random(seed), kept) for seed in range(12))
    assert likelihood_gain(Reputation(fleets=partly[:4]), partly[4:]) > 500


def test_the_admiral_follows_a_player_who_changes():
    old, new = fleets("rim", 17), fleets("inland", 3)
    assert likelihood_gain(Reputation(fleets=old + new), fleets("inland", 10, first=100)) > 3
    assert Reputation(fleets=old[:1] * 9 + new).chance_of_repeat < 0.6
    assert Reputation(fleets=old + new).after(new[0]).fleets[0] == old[21 - GAMES_REMEMBERED]


def test_the_admiral_expects_human_placement_only_with_the_classic_fleet():
    assert likelihood_gain(Reputation(is_person=True), fleets("people-apart", 30)) > 1.5
    atlas = atlas_for(QUICK)
    person, stranger = (prior_for(QUICK, atlas, Reputation(each)) for each in (True, False))
    assert person.shares.tolist() == stranger.shares.tolist()


@pytest.mark.parametrize(
    ("past", "noticed"),
    [
        (fleets("apart", 5), ("apart", 5, 5)),
        (fleets("apart", 2), None),
        (fleets("apart", 5) + fleets("clustered", 1), None),
        (fleets("rim", 1), None),
        (fleets("rim", 2), ("rim", 2, 2)),
        (fleets("apart", 1) * 3, ("same fleet", 3, 3)),
        (fleets("uniform", 6) + fleets("uniform", 1, first=5), ("same fleet", 2, 7)),
        (fleets("uniform", 2) * 2, ("same fleet", 2, 4)),
        (fleets("apart", 2) * 3 + fleets("uniform", 1), None),
        (with_one_ship_moved(fleets("uniform", 1)[0]), ("same ships", 4, 5)),
    ],
    ids=range(10),
)
def test_the_admiral_tells_only_what_the_evidence_supports(past, noticed):
    assert clearest_tendency(CLASSIC, past) == noticed


def test_the_admiral_seldom_notices_anything_in_random_fleets_and_never_what_the_rules_demand():
    told = [clearest_tendency(CLASSIC, fleets("uniform", 5, 5 * n)) for n in range(100)]
    assert told.count(None) >= 98
    apart = Rules(no_touch=True)
    assert clearest_tendency(apart, fleets("uniform", 6, rules=apart)) is None
