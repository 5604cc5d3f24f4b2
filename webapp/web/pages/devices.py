"""One player in several browsers: device links, the recovery link, and unlinking."""

import secrets

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp.play.merging import merge_into
from webapp.storage.errors import DeadLinkError
from webapp.storage.players.links import DeadReason, LinkKind, LinkTarget
from webapp.web.current_time import now
from webapp.web.http.rate_limits import count_link
from webapp.web.http.responses import see_other
from webapp.web.http.sessions import session
from webapp.web.links import printed_link

blueprint = Blueprint("devices", __name__)


@blueprint.get("/devices")
def index() -> str:
    return render_template(
        "devices/index.html",
        this=session.player.device,
        others=session.devices.others(),
        recovery=session.links.latest(LinkKind.RECOVERY, LinkTarget(player=session.player.key)),
        just=request.args.get("just"),
        now=now(),
    )


@blueprint.post("/devices/link")
def make_link() -> ResponseReturnValue:
    """Makes a device link. The redirect is stored with the idempotency key, so it has no secret."""
    name = secrets.token_hex(8)
    _make(LinkKind.DEVICE, session.secret_from(name))
    return see_other(".show_link", name=name)


@blueprint.get("/devices/link/<name>")
def show_link(name: str) -> ResponseReturnValue:
    secret = session.secret_from(name)
    try:
        ends = session.links.follow(LinkKind.DEVICE, secret).ends or 0
    except DeadLinkError:  # The list of devices shows whether the link was used.
        return see_other(".index")
    return render_template(
        "devices/link.html", link=printed_link(".link", secret), seconds_left=ends - now()
    )


@blueprint.post("/devices/recovery")
def make_recovery() -> str:
    """Makes a recovery link and shows it once. A double press makes the same link."""
    secret = session.secret_from(request.form.get("key") or secrets.token_hex(8))
    with session.transaction():
        if not session.links.has(LinkKind.RECOVERY, secret):
            session.links.end(LinkKind.RECOVERY, LinkTarget(player=session.player.key))
            _make(LinkKind.RECOVERY, secret)
    session.links.follow(LinkKind.RECOVERY, secret)  # An old form's link may have been replaced.
    return render_template("devices/recovery.html", link=printed_link(".recover", secret))


def _make(kind: LinkKind, secret: str) -> None:
    count_link()
    with session.transaction():
        session.player.renew()
        session.links.make(kind, LinkTarget(player=session.player.key), secret)


@blueprint.post("/devices/unlink")
def unlink() -> ResponseReturnValue:
    session.devices.unlink(request.form.get("unlink", ""))
    return see_other(".index", just="unlinked")


@blueprint.route("/link/<secret>", methods=["GET", "POST"])
def link(secret: str) -> ResponseReturnValue:
    try:
        return _confirm(LinkKind.DEVICE, secret)
    except DeadLinkError as dead:
        if (dead.reason, dead.player) != (DeadReason.USED, session.player.key):
            raise
        return see_other(".index", just="linked")  # The player confirmed, then went Back.


@blueprint.route("/recover/<secret>", methods=["GET", "POST"])
def recover(secret: str) -> ResponseReturnValue:
    return _confirm(LinkKind.RECOVERY, secret)


def _confirm(kind: LinkKind, secret: str) -> ResponseReturnValue:
    """Asks before merging. Opening the link changes nothing, because chat apps fetch links too."""
    count_link()
    if request.method == "POST":
        return _merge(kind, secret)
    link, key = session.links.follow(kind, secret), session.player.key
    return render_template(
        "devices/confirm.html",
        recovering=kind is LinkKind.RECOVERY,
        age=now() - link.made,
        own=link.target.player == key,
        theirs=session.devices.counts_for(link.target.player or ""),
        yours=session.devices.counts_for(key),
    )


def _merge(kind: LinkKind, secret: str) -> ResponseReturnValue:
    with session.transaction():  # Only one browser can use a device link.
        link = session.links.follow(kind, secret)
        if link.target.player != session.player.key:
            merge_into(link.target.player or "", session.player, session.games)
            if kind is LinkKind.DEVICE:
                session.links.use_up(link)
    return see_other(".index", just="linked")
