"""A scene has the type of its stage, and holds only what its viewer may see."""

from dataclasses import fields, is_dataclass, replace
from datetime import date

import pytest

from tests.helpers.boards import drawn
from tests.helpers.players import GUESTS_FLEET, TINY, fire, new_match, two_people, won
from webapp.play import turns
from webapp.play.modes.friend import GONE_AFTER_SECONDS
from webapp.play.scenes import HandOver, Over, Placing, Playing, Waiting, scene_of, side_names
from webapp.rules.cells import Placement
from webapp.rules.game import Game
from webapp.rules.match import Match
from webapp.rules.origins import Daily, end_of
from webapp.storage.games.store import SavedGame

RULES, HOSTS_FLEET = TINY


def scene(match, side=0, now=0):
    return scene_of(SavedGame("id", 1, match, side, 0, "secret"), now)


def ships_in(value):
    """Returns every ship that a template could reach from this value."""
    assert not isinstance(value, Game | Match)
    if isinstance(value, Placement):
        return {value}
    if is_dataclass(value):
        value = [getattr(value, field.name) for field in fields(value)]
    if isinstance(value, tuple | list):
        return set().union(*map(ships_in, value))
    return set()


def against_the_guests_fleet(mode):
    if mode in ("friend", "hotseat"):
        return two_people(mode)
    if mode == "solo":
        return new_match(mode, (RULES, GUESTS_FLEET))
    return replace(new_match(mode), game=Game.start(RULES, (HOSTS_FLEET, GUESTS_FLEET)))


def test_each_stage_of_a_game_between_friends_has_its_own_scene():
    playing = two_people()
    stages = new_match("friend"), playing, fire(playing, "C2 B2 C3")
    scenes = [scene(match, side) for match in stages for side in (0, 1)]
    assert [(type(each), each.status) for each in scenes] == [
        (Waiting, "waiting"),
        (Placing, "your-turn"),
        (Playing, "your-turn"),
        (Playing, "waiting"),
        (Over, "won"),
        (Over, "lost"),
    ]
    assert scenes[0].invitation == "secret"


def test_while_fleets_are_placed_a_scene_holds_at_most_the_viewers_fleet():
    match = new_match("friend")
    assert ships_in(scene(match, 0)) == set(HOSTS_FLEET)
    assert ships_in(scene(match, 1)) == set()


@pytest.mark.parametrize("mode", ["computer", "solo", "hotseat", "friend"])
def test_no_scene_holds_the_enemy_fleet_before_the_end(mode):
    start = against_the_guests_fleet(mode)
    if mode == "hotseat":
        start = turns.take_device(start, 0)
    own = set() if mode == "solo" else set(HOSTS_FLEET)
    hit = fire(start, "C2")
    assert ships_in(scene(start)) == ships_in(scene(hit)) == own
    end = fire(hit, "B2 C3" if mode in ("friend", "hotseat") else "C3")
    assert scene(end).revealed == GUESTS_FLEET
    assert ships_in(scene(end)) == own | set(GUESTS_FLEET)


def test_a_scene_does_not_depend_on_where_the_unhit_enemy_ship_is():
    invited, elsewhere = new_match("friend"), drawn("... ..a ..a")[1]
    first, second = (
        scene(fire(turns.place_fleet(invited, 1, fleet, "Bob"), "C3 B2"))
        for fleet in (GUESTS_FLEET, elsewhere)
    )
    assert first == second


def test_a_hand_over_holds_neither_fleet_and_names_who_is_next():
    placed = two_people("hotseat")
    after_a_turn = turns.hand_over(fire(placed, "C2"), 0)
    scenes = [scene(match) for match in (new_match("hotseat"), placed, after_a_turn)]
    assert [(type(each), ships_in(each)) for each in scenes] == [(HandOver, set())] * 3
    assert [each.game.you for each in scenes] == ["Player 2", "Ann", "Bob"]


def test_the_scene_names_the_kind_of_ending():
    match = two_people()
    ends = (
        fire(match, "C2 B2 C3"),
        turns.resign(match, 1),
        turns.close(match, 1, GONE_AFTER_SECONDS),
    )
    assert [scene(end).ending for end in ends] == ["sunk", "resigned", "closed"]


def test_until_midnight_the_daily_fleet_is_revealed_only_to_a_player_who_sank_it():
    day = date(2030, 3, 1)
    match, midnight = replace(new_match("solo"), origin=Daily(day)), end_of(day)
    resigned = turns.resign(match, 0)
    assert ships_in(scene(resigned, now=midnight - 1)) == set()
    assert scene(won(match), now=midnight - 1).revealed == HOSTS_FLEET
    assert scene(resigned, now=midnight).revealed == HOSTS_FLEET
    assert [scene(resigned, now=now).can_challenge for now in (midnight - 1, midnight)] == [
        False,
        True,
    ]


@pytest.mark.parametrize(
    ("first", "second", "names"),
    [
        ("", "", ("Player 1", "Player 2")),
        ("Sam", "sam", ("Sam (1)", "sam (2)")),
        ("Player 2", "", ("Player 2 (1)", "Player 2 (2)")),
    ],
)
def test_two_players_always_have_different_names(first, second, names):
    match = turns.place_fleet(new_match("hotseat", name=first), 1, GUESTS_FLEET, second)
    assert side_names(match) == names
