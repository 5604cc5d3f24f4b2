"""One player in several browsers: device links, the recovery link, and unlinking."""

import secrets

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp.play.merging import merge_into
from webapp.storage.errors import DeadLinkError
from webapp.storage.links import Kind, Target
from webapp.web.clock import now
from webapp.web.links import handout
from webapp.web.responses import see_other
from webapp.web.sessions import session
from webapp.web.throttle import count_link

blueprint = Blueprint("devices", __name__)

CONFIRMED_AT = {Kind.DEVICE: "devices.link", Kind.RECOVERY: "devices.recover"}


@blueprint.get("/devices")
def index() -> str:
    return render_template(
        "devices/index.html",
        this=session.player.device,
        others=session.devices.others(),
        recovery=session.links.latest(Kind.RECOVERY, Target(player=session.player.key)),
        linked="linked" in request.args,
        now=now(),
    )


@blueprint.post("/devices")
def make_link() -> ResponseReturnValue:
    """The next address, which a receipt keeps, gives the secret only with this browser's cookie."""
    count_link()
    kind = Kind.RECOVERY if "recovery" in request.form else Kind.DEVICE
    name = secrets.token_hex(8)
    with session.player.database.transaction():
        session.player.renew()
        target = Target(player=session.player.key)
        if kind is Kind.RECOVERY:
            session.links.end(kind, target)
        session.links.make(kind, target, session.secret_from(name))
    return see_other(".made", kind=kind, name=name)


@blueprint.get("/devices/<any(device, recovery):kind>/<name>")
def made(kind: str, name: str) -> ResponseReturnValue:
    kind, secret = Kind(kind), session.secret_from(name)
    try:
        link = session.links.follow(kind, secret)
    except DeadLinkError:  # The list shows what became of it.
        return see_other(".index")
    shown = kind is Kind.DEVICE or session.links.first_showing(link)
    return render_template(
        f"devices/{kind}.html",
        link=shown and handout(CONFIRMED_AT[kind], secret),
        seconds_left=link.ends and link.ends - now(),
    )


@blueprint.post("/devices/unlink")
def unlink() -> ResponseReturnValue:
    session.devices.unlink(request.form.get("unlink", ""))
    return see_other(".index")


@blueprint.route("/link/<secret>", methods=["GET", "POST"])
def link(secret: str) -> ResponseReturnValue:
    return _confirm(Kind.DEVICE, secret)


@blueprint.route("/recover/<secret>", methods=["GET", "POST"])
def recover(secret: str) -> ResponseReturnValue:
    return _confirm(Kind.RECOVERY, secret)


def _confirm(kind: Kind, secret: str) -> ResponseReturnValue:
    """Opening the link changes nothing: chat apps fetch links too."""
    count_link()
    if request.method == "POST":
        return _merge(kind, secret)
    link, key = session.links.follow(kind, secret), session.player.key
    return render_template(
        "devices/confirm.html",
        recovering=kind is Kind.RECOVERY,
        age=now() - link.made,
        own=link.target.player == key,
        theirs=session.devices.holdings(link.target.player or ""),
        yours=session.devices.holdings(key),
    )


def _merge(kind: Kind, secret: str) -> ResponseReturnValue:
    with session.player.database.transaction():  # Of two browsers at once, one gets the link.
        link = session.links.follow(kind, secret)
        if link.target.player != session.player.key:
            merge_into(link.target.player or "", session.player, session.games)
            if kind is Kind.DEVICE:
                session.links.use_up(link)
    return see_other(".index", linked=1)
