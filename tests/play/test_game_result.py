from tests.helpers.boards import drawn
from tests.helpers.players import water_and_ships
from webapp.play import turns
from webapp.play.game_result import Margin, game_result, margin_of

ROOMY = drawn("aa....... " + "......... " * 8)


def result(player, saved):
    return game_result(saved, player.history)


def test_the_margin_is_what_the_computer_would_really_have_needed(host):
    start = host.start(level="hard")
    won = host.win(start)
    fired = len(won.match.game.views[1].shots)
    needed = margin_of(won.match).shots

    # The same game again, in which the player only misses.
    match, (water, _) = start.match, water_and_ships(start.match)
    while not match.over:
        match = turns.fire(match, 0, water.pop())
    assert len(match.game.views[1].shots) == fired + needed
    assert margin_of(match) == Margin(hits=17, shots=None)


def test_a_solo_game_and_a_resignation_have_no_margin(host):
    assert margin_of(host.win(host.start("solo")).match) is None
    assert margin_of(host.resign(host.start()).match) is None


def test_a_personal_best_beats_the_earlier_wins_that_count_at_that_level(host):
    def win(misses=0, hint=False):
        saved = host.start(level="easy")
        if hint:
            saved = host.save(saved, turns.take_hint(saved.match, 0))
        return host.win(saved, misses)

    ends = [win(misses=1), win(misses=1), win(hint=True), win()]
    assert [result(host, end).personal_best for end in ends] == [True, False, False, True]
    assert result(host, host.win(host.start(level="medium"), misses=2)).personal_best


def test_a_win_is_on_the_ladder_and_offers_the_next_level(host):
    def ladder(level, lose=False):
        saved = host.start(board=ROOMY, level=level)
        end = result(host, host.resign(saved) if lose else host.win(saved))
        return end.levels_beaten, end.next_level

    assert ladder("easy", lose=True) == (set(), None)
    assert ladder("medium") == ({"medium"}, "hard")
    assert ladder("admiral") == ({"medium", "admiral"}, None)
