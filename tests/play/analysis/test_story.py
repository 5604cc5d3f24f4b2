from dataclasses import replace

import pytest

from tests.helpers.boards import drawn
from webapp.bots.odds.chances import Method
from webapp.play.analysis.reviews import Review, Step, review_game
from webapp.play.analysis.story import Aim, Kind, Luck, Plot, tell
from webapp.rules.cells import Cell, parse_cell
from webapp.rules.game import Game
from webapp.rules.match import Closed, Match, Nobody, Person, Resigned
from webapp.rules.ruleset import Turn
from webapp.rules.shots import Outcome, Shot

FLEET = "aaaaa ..... ....."


def duel(shots, **options):
    """Both sides have their ship along row A. The shots are in the order of play."""
    rules, layout = drawn(FLEET, **options)
    game = Game.start(rules, (layout, layout)).replay((parse_cell(at),) for at in shots.split())
    return Match(game, 1, "hotseat", (Person(), Person()))


def story_of(match, side):
    return tell(match, side, review_game(match, side))


def story_from(*shots):
    """Tells a resigned game. Each shot is (whether it hit, its chance, the best chance)."""
    steps = [
        Step(
            number,
            Shot(Cell(0, 0), Outcome.HIT if hit else Outcome.MISS),
            chance,
            Cell(0, 1),
            best,
            Method.CLOSE,
        )
        for number, (hit, chance, best) in enumerate(shots, 1)
    ]
    return tell(replace(duel("B1"), ending=Resigned(0)), 0, Review(steps, [], None))


def picked(story):
    return [(moment.kind, moment.step.number) for moment in story.moments]


COMEBACK = "B1 A1 B2 A2 B3 A3 B4 A4 A1 B1 A2 B2 A3 B3 A4 B4 A5"


@pytest.mark.parametrize(
    ("shots", "plots", "gap"),
    [
        ("A1 B1 A2 B2 A3 A1 A4 A2 A5", (Plot.WON, Plot.LOST), 3),
        ("A1 B1 A2 A1 A3 A2 A4 A3 A5", (Plot.WON_NARROWLY, Plot.LOST_NARROWLY), 2),
        (COMEBACK, (Plot.CAME_BACK, Plot.LOST_LEAD), 4),
    ],
)
def test_each_side_of_a_race_has_its_own_plot(shots, plots, gap):
    stories = [story_of(duel(shots), side) for side in (0, 1)]
    assert [(story.plot, story.gap) for story in stories] == [(plot, gap) for plot in plots]


def test_a_comeback_turns_on_the_hit_that_took_the_lead():
    assert (Kind.TURNING_POINT, 9) in picked(story_of(duel(COMEBACK), 0))
    assert Kind.TURNING_POINT not in dict(picked(story_of(duel(COMEBACK), 1)))


def test_the_lead_follows_the_order_of_play_when_a_hit_earns_another_shot():
    story = story_of(duel("B1 A1 A2 A3 A4 B1 A1 A2 A3 A4 A5", turn=Turn.AGAIN), 0)
    assert (story.plot, story.gap) == (Plot.CAME_BACK, 4)


def test_a_loser_who_hit_nothing_was_not_close():
    rules, layout = drawn("aa ..")
    game = Game.start(rules, (layout, layout)).replay([(Cell(0, 0),), (Cell(1, 0),), (Cell(0, 1),)])
    assert story_of(Match(game, 1, "hotseat", (Person(), Person())), 1).plot is Plot.LOST


@pytest.mark.parametrize(
    ("ending", "plots"),
    [
        (Resigned(0), [Plot.RESIGNED, Plot.OTHER_RESIGNED]),
        (Resigned(1), [Plot.OTHER_RESIGNED, Plot.RESIGNED_AT_ONCE]),
        (Closed(1), [Plot.CLOSED, Plot.CLOSED]),
    ],
)
def test_a_game_that_ended_early_says_how(ending, plots):
    stories = [story_of(replace(duel("A1"), ending=ending), side) for side in (0, 1)]
    assert [story.plot for story in stories] == plots
    assert (stories[1].moments, stories[1].aim) == ([], None)


def test_a_solo_game_is_no_race_and_ends_with_its_last_ship():
    rules, layout = drawn("aa")
    game = Game.solo(rules, layout).replay([(Cell(0, 0),), (Cell(0, 1),)])
    story = story_of(Match(game, 1, "solo", (Person(), Nobody())), 0)
    assert story.plot is Plot.SANK_FLEET
    assert picked(story) == [(Kind.BEST_SHOT, 1), (Kind.LAST_SHIP, 2)]


def test_the_strongest_shot_of_each_of_three_kinds_is_told_in_the_order_of_play():
    lucky = [(True, 0.15, 0.2), (True, 0.05, 0.2)]
    costly = [(False, 0.1, 0.3), (False, 0.1, 0.6)]
    story = story_from((False, 0.9, 0.9), *lucky, *costly, (True, 0.5, 0.5))
    assert picked(story) == [(Kind.UNLUCKY_MISS, 1), (Kind.LUCKY_HIT, 3), (Kind.MISSED_CHANCE, 5)]


def test_a_shot_is_told_once_and_a_poor_choice_that_hit_is_no_missed_chance():
    assert picked(story_from((True, 0.1, 0.1), (True, 0.3, 0.9))) == [(Kind.LUCKY_HIT, 1)]


@pytest.mark.parametrize(("misses", "told"), [(7, []), (8, [8])])
def test_a_long_search_counts_its_misses(misses, told):
    hit = (True, 0.3, 0.32)
    story = story_from(hit, *[(False, 0.3, 0.3)] * misses, hit)
    assert [moment.misses for moment in story.moments] == told


@pytest.mark.parametrize(
    ("hits", "best", "aim", "luck"),
    [(7, 0.5, Aim.SHARP, Luck.GOOD), (6, 0.7, Aim.FAIR, Luck.AVERAGE), (3, 1, Aim.WILD, Luck.BAD)],
)
def test_aim_and_luck_are_judged_apart(hits, best, aim, luck):
    story = story_from(*[(number < hits, 0.5, best) for number in range(10)])
    assert (story.aim, story.luck) == (aim, luck)
