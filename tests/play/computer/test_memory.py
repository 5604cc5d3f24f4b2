"""The admiral learns from a player's finished games."""

from dataclasses import replace

import pytest

from tests.helpers.players import IN_ROWS, in_rows, water_and_ships
from webapp.play import turns
from webapp.play.game_result import game_result
from webapp.play.modes import MODES
from webapp.rules.cells import Cell
from webapp.rules.ruleset import CLASSIC, Ship, Turn

SHIFTED = in_rows(column=2)


def start(player, board=IN_ROWS, level="admiral", mode="computer"):
    return player.start(mode, board, level)


def after_a_shot(player, saved):
    return player.save(saved, turns.fire(saved.match, 0, Cell(0, 0)))


def resigned(player, *setup, **more):
    return player.resign(after_a_shot(player, start(player, *setup, **more)))


def fleets_seen(saved):
    return saved.match.seats[1].fleets_seen


def noticed(player, saved):
    return game_result(saved, player.history).tendency


def test_a_fleet_that_is_used_again_and_again_is_soon_found_and_the_admiral_notices(host):
    games, tendencies = [start(host)], []
    for _ in range(4):
        over = host.resign(after_a_shot(host, games[-1]))
        tendencies.append(noticed(host, over))
        games.append(host.rematch(over, same_fleet=True))
    first, fourth = (MODES["computer"].shots_still_needed(games[n].match, 1) for n in (0, 3))
    assert first > 22 >= fourth
    assert (tendencies[0], tendencies[3]) == (None, ("same fleet", 4, 4))


def test_the_admiral_is_told_nothing_about_the_present_fleet(host):
    resigned(host)
    same, other = start(host).match, start(host, SHIFTED).match
    assert same.seats[1] == other.seats[1]
    assert same.seats[1].expects_a_person


def test_only_this_players_finished_games_against_the_computer_with_these_rules_count(host, guest):
    resigned(guest)
    after_a_shot(host, start(host))
    resigned(host, (replace(CLASSIC, turn=Turn.AGAIN), IN_ROWS[1]))
    resigned(host, mode="solo")
    assert fleets_seen(start(host)) == ()
    renamed = replace(CLASSIC, ships=(Ship("Ark", 5), *CLASSIC.ships[1:]))
    resigned(host, SHIFTED, "easy")
    resigned(host, (renamed, IN_ROWS[1]))
    assert fleets_seen(start(host)) == (SHIFTED[1], IN_ROWS[1])


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_the_other_levels_never_learn(host, level):
    resigned(host)
    over = resigned(host, level=level)
    assert (fleets_seen(over), noticed(host, over)) == ((), None)


def test_the_admirals_belief_is_fixed_when_the_game_begins(host):
    resigned(host)
    game = start(host)
    resigned(host, SHIFTED)
    host.history.forget()
    game = after_a_shot(host, host.reload(game))
    assert len(fleets_seen(game)) == 1
    assert noticed(host, host.resign(game)) is None  # It does not quote games that it forgot.


def test_the_admiral_hides_where_this_player_hunts_last(host):
    saved = start(host, level="easy")
    match, (water, _) = saved.match, water_and_ships(saved.match)
    for cell in water:
        if cell.row <= 2:
            match = turns.fire(match, 0, cell)
    host.resign(host.save(saved, match))
    short_ships = [ship for _ in range(6) for ship in start(host).match.game.layout(1)[2:]]
    assert min(ship.start.row for ship in short_ships) > 2
