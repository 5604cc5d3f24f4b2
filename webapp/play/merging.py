"""Merges two players into one, and loses nothing. docs/devices.md describes the hard cases."""

from dataclasses import replace

from webapp.play.modes import mode_of
from webapp.play.summary import rewrite
from webapp.rules.match import Match
from webapp.rules.origins import Daily
from webapp.storage.games.store import Games
from webapp.storage.players.current import CurrentPlayer
from webapp.storage.players.merging import Merger


def merge_into(host: str, guest: CurrentPlayer, games: Games) -> None:
    """Merges the guest into the host. `games` is the guest's store, which then holds both."""
    with guest.database.transaction():
        guest.renew()
        if guest.key == host:
            return
        merger = Merger(guest.database, host, guest.key)
        between, second_attempts = merger.games_between(), merger.drop_later_attempts()
        for game_id in between:
            merger.keep_one_seat(game_id)
        merger.move_everything()
        guest.renew()
        for game_id in between:
            rewrite(games, game_id, lambda match: mode_of(match).for_one_player(match))
        for game_id in second_attempts:
            rewrite(games, game_id, _as_second_attempt)


def _as_second_attempt(match: Match) -> Match:
    if isinstance(match.origin, Daily):
        return replace(match, origin=replace(match.origin, second=True))
    return match
