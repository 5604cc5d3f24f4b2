"""In a challenge, a player hunts the fleet that a friend faced, under the same rules."""

from dataclasses import replace
from random import Random

from webapp.play.modes.mode import Setup
from webapp.play.modes.solo import Solo
from webapp.rules.game import other
from webapp.rules.match import Match
from webapp.rules.origins import Challenge, Score
from webapp.rules.search.budget import Budget
from webapp.storage.games.store import SavedGame


def score_of(saved: SavedGame) -> Score:
    view = saved.match.game.views[saved.side]
    return Score(len(view.shots), view.all_sunk, saved.match.person(saved.side).assisted)


def challenge_match(challenger: SavedGame, rng: Random) -> Match:
    game = challenger.match.game
    setup = Setup(game.rules, game.layout(other(challenger.side)) or ())
    return replace(Solo().start(setup, rng, Budget()), origin=Challenge(score_of(challenger)))
