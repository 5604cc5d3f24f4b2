"""In a challenge, a player hunts the fleet that a friend faced, under the same rules."""

from dataclasses import replace
from random import Random

from webapp.play.modes import mode_of
from webapp.play.modes.mode import Setup
from webapp.play.modes.solo import Solo
from webapp.rules.game import other
from webapp.rules.match import Match
from webapp.rules.origins import Challenge, Score
from webapp.rules.search.budget import Budget
from webapp.storage.games.store import Games, SavedGame


def score_of(saved: SavedGame) -> Score:
    view = saved.match.game.views[saved.side]
    return Score(len(view.shots), view.all_sunk, saved.match.person(saved.side).assisted)


def challenge_match(challenger: SavedGame, rng: Random) -> Match:
    game = challenger.match.game
    setup = Setup(game.rules, game.layout(other(challenger.side)) or ())
    return replace(Solo().start(setup, rng, Budget()), origin=Challenge(score_of(challenger)))


def own_game_with_fleet(challenger: SavedGame, games: Games) -> SavedGame | None:
    """Returns the player's own game against a challenge's fleet, however the fleet reached them."""
    theirs = challenger.match
    for saved in games.with_enemy_fleet_of(theirs):
        ours = saved.match
        # Two fleets that were each placed afresh can only be alike by chance.
        was_passed_on = ours.origin or theirs.origin
        if was_passed_on and ours.game.rules == theirs.game.rules and not mode_of(ours).two_people:
            return saved
    return None
