"""Pairs the players in the public queue, and gives them names. Strangers see no typed text."""

from random import Random

from webapp.play.modes.paired import STRANGER_NAMES, Stranger, draw_drafts
from webapp.play.summary import summarise
from webapp.rules.clock import Clock
from webapp.rules.ruleset import CLASSIC
from webapp.storage.games.store import Games
from webapp.storage.pairing.queue import Queue

TURN_SECONDS = 30


def pair_strangers(queue: Queue, games: Games, rng: Random, now: float) -> None:
    """Pairs those who have waited longest. It takes the write lock only if two are waiting."""
    if not (fleets := draw_drafts(CLASSIC, len(queue.waiting(now)) // 2, rng)):
        return
    with queue.transaction():
        waiting = queue.waiting(now)
        for drafts, *pair in zip(fleets, waiting[::2], waiting[1::2], strict=False):
            clock = Clock(TURN_SECONDS, now, drafts=drafts)
            match = Stranger().pair(CLASSIC, rng.sample(list(STRANGER_NAMES), 2), clock, rng)
            game_id = games.create_for([place.player for place in pair], summarise(match))
            for place in pair:
                queue.give_game(place, game_id)
