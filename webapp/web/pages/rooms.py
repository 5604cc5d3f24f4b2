"""Making a room, finding one by its code, and joining one."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp.play.pairing.tournament import stage_of
from webapp.rules.errors import RuleError
from webapp.rules.messages import Message
from webapp.storage.errors import NotFoundError
from webapp.web.forms.fields import add_error
from webapp.web.forms.rooms import CodeForm, JoinForm, RoomForm
from webapp.web.game.tournaments import tournament_of
from webapp.web.http.errors import no_such_room
from webapp.web.http.rate_limits import check_link_rate, count_link, count_new_game
from webapp.web.http.responses import see_other
from webapp.web.http.sessions import session

blueprint = Blueprint("rooms", __name__, url_prefix="/rooms")
blueprint.register_error_handler(NotFoundError, no_such_room)


@blueprint.get("")
def index() -> str:
    return _index(RoomForm(), CodeForm())


def _index(form: RoomForm, code_form: CodeForm) -> str:
    rooms = [(room, stage_of(room, session.uptime())) for room in session.rooms.own()]
    return render_template("rooms/index.html", form=form, code_form=code_form, rooms=rooms)


@blueprint.post("")
def create() -> ResponseReturnValue:
    form = RoomForm()
    if not form.validate():
        return _index(form, CodeForm(formdata=None)), 422
    count_new_game()
    room_id = session.rooms.create(form.preset.data, int(form.clock.data), form.minutes.data or 0)
    return see_other("room.show", secret=room_id)


@blueprint.get("/code")
def after_wrong_code() -> ResponseReturnValue:
    """A refused code leaves this address in the bar, and it is not a room's address."""
    return see_other(".index")


@blueprint.post("/code")
def find() -> ResponseReturnValue:
    """Only a wrong code is counted, so a whole class can join from one address."""
    check_link_rate()  # Otherwise a right guess would get through after the limit.
    form = CodeForm()
    if room := session.rooms.with_code(form.code.data or ""):
        return see_other(".join", secret=room.id)
    count_link()
    add_error(form.code, Message("No room has this code. Check it on the host's screen."))
    return _index(RoomForm(formdata=None), form), 422


@blueprint.route("/<secret>/join", methods=["GET", "POST"])
def join(secret: str) -> ResponseReturnValue:
    tournament = tournament_of(secret)
    form, closed = JoinForm(), tournament.why_closed()
    if session.rooms.own_member(secret) and not closed:
        return see_other("room.show", secret=secret)
    if not closed and form.validate_on_submit():
        count_new_game()
        try:
            tournament.join(form.name.data or "")
            return see_other("room.show", secret=secret)
        except RuleError as error:
            add_error(form.name, error.message)
    room = session.rooms.load(secret)
    page = render_template("rooms/join.html", room=room, form=form, closed=closed)
    return page, 200 if request.method != "POST" else 409 if closed else 422
