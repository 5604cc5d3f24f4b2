"""Merges two players into one. docs/devices.md describes the hard cases."""

from dataclasses import replace
from datetime import date
from typing import NamedTuple

from webapp.play.modes import mode_of
from webapp.play.streaks import streak_on
from webapp.play.summary import rewrite
from webapp.rules.match import Match
from webapp.rules.origins import Daily
from webapp.storage.games.attempts import Attempts
from webapp.storage.games.store import Games
from webapp.storage.players.current import CurrentPlayer
from webapp.storage.players.merging import Clash, Merger


class MergePreview(NamedTuple):
    clashes: list[Clash]
    streak: int  # The streak that the merged player will have.


def preview_merge(host: str, guest: CurrentPlayer, today: date) -> MergePreview:
    """Says what `merge_into` would do with the daily fleets and the challenges."""
    attempts, clashes = Attempts(guest), Merger(guest.database, host, guest.key).clashes()
    kept = {clash.day: clash.kept for clash in clashes if clash.day}
    return MergePreview(
        clashes, streak_on(today, attempts.dailies(host) | attempts.dailies() | kept)
    )


def merge_into(host: str, guest: CurrentPlayer, games: Games) -> None:
    """Merges the guest into the host. `games` is the guest's store, which then holds both."""
    with guest.database.transaction():
        guest.renew()
        if guest.key == host:
            return
        merger = Merger(guest.database, host, guest.key)
        between, clashes = merger.games_between(), merger.clashes()
        for clash in clashes:
            merger.drop_attempt(clash)
        for game_id in between:
            merger.keep_one_seat(game_id)
        merger.drop_attempts_at_own_challenges()
        merger.move_everything()
        guest.renew()
        for game_id in between:
            rewrite(games, game_id, lambda match: mode_of(match).for_one_player(match))
        for clash in clashes:
            rewrite(games, clash.dropped.game or "", _as_second_attempt)


def _as_second_attempt(match: Match) -> Match:
    if isinstance(match.origin, Daily):
        return replace(match, origin=replace(match.origin, second=True))
    return match
