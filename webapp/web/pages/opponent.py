"""The public queue for a random opponent."""

from typing import NamedTuple

from flask import Blueprint, current_app, render_template
from flask.typing import ResponseReturnValue

from webapp.play.pairing.strangers import pair_strangers
from webapp.rules.messages import Message
from webapp.storage.pairing.presence import ASK_SECONDS
from webapp.storage.pairing.queue import Place
from webapp.web.http.errors import error_page
from webapp.web.http.rate_limits import count_new_game
from webapp.web.http.responses import see_other, to_game
from webapp.web.http.sessions import session
from webapp.web.http.waiting import answer_poll, has_just_asked
from webapp.web.rng import new_rng

blueprint = Blueprint("opponent", __name__, url_prefix="/opponent")

ALONE_SECONDS = 10


class Lobby(NamedTuple):
    place: Place | None
    others: int  # The other players who are waiting.
    is_long_alone: bool

    @property
    def etag(self) -> str:
        return f"{self.place.version if self.place else 0}-{self.others}-{self.is_long_alone:d}"


@blueprint.before_request
def refuse_if_off() -> ResponseReturnValue | None:
    if current_app.config["QUEUE"]:
        return None
    message = Message("This site does not pair strangers. You can play a friend or the computer.")
    return error_page(404, Message("There is no queue here"), message)


def _lobby() -> Lobby:
    """Notes that the player is here, and pairs whoever can be paired."""
    now, queue = session.uptime(), session.queue
    if has_just_asked():
        queue.note_seen(now)
    pair_strangers(queue, session.games, new_rng(), now)
    place, key = queue.own_place(now), session.player.key
    others = sum(each.player != key for each in queue.waiting(now))
    return Lobby(place, others, place is not None and now - place.joined >= ALONE_SECONDS)


@blueprint.get("")
def show() -> ResponseReturnValue:
    lobby = _lobby()
    if lobby.place and lobby.place.game:
        return to_game(lobby.place.game)
    return render_template("opponent/show.html", lobby=lobby)


@blueprint.get("/version")
def version() -> ResponseReturnValue:
    lobby = _lobby()
    return answer_poll(lobby.etag, [lobby.place.row] if lobby.place else [], ASK_SECONDS)


@blueprint.post("")
def join() -> ResponseReturnValue:
    count_new_game()
    session.queue.join(session.uptime())
    return see_other(".show")


@blueprint.post("/leave")
def leave() -> ResponseReturnValue:
    session.queue.leave()
    return see_other(".show")


@blueprint.post("/away")
def away() -> ResponseReturnValue:
    session.queue.note_away()
    return "", 204
