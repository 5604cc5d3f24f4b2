"""The page of an invitation link. Opening it changes nothing, because chat apps fetch links too."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from webapp.play.clocks import after_placing
from webapp.play.modes.mode import Setup
from webapp.play.summary import summarise
from webapp.play.turns import place_fleet
from webapp.rules.messages import Message
from webapp.rules.search.budget import Budget
from webapp.storage.errors import StaleError
from webapp.storage.players.links import LinkKind
from webapp.web.forms.draft import Draft
from webapp.web.forms.setup_page import fleet_fields, setup_page
from webapp.web.http.errors import error_page
from webapp.web.http.responses import to_game
from webapp.web.http.sessions import session

blueprint = Blueprint("invitations", __name__)

GUEST = 1


@blueprint.route("/join/<secret>", methods=["GET", "POST"])
def join(secret: str) -> ResponseReturnValue:
    saved = session.games.load_by_link(LinkKind.INVITATION, secret)
    seated = session.games.version_of(saved.id) is not None
    if not saved.match.game.unplaced:
        if seated:
            return to_game(saved.id)
        message = Message(
            "Someone else joined first. Ask your friend for a new link, or start a game."
        )
        return error_page(409, Message("This game already has two players"), message)
    if seated:
        message = Message("Send this link to your friend. You cannot join your own game.")
        page, _ = error_page(409, Message("This is your own invitation"), message)
        return page, 409 if request.method == "POST" else 200

    def start(setup: Setup, _draft: Draft, _budget: Budget) -> ResponseReturnValue:
        match = place_fleet(saved.match, GUEST, setup.layout, setup.name)
        try:
            session.games.join(saved, summarise(after_placing(match, session.uptime())))
        except StaleError:  # Somebody joined or cancelled meanwhile. A second try says which.
            return join(secret)
        return to_game(saved.id)

    fields = fleet_fields(saved.match, "")
    host, clock = saved.match.person(0).name, saved.match.clock
    return setup_page(fields, start, "invitations/join.html", host=host, clock=clock)
