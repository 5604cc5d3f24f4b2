"""The list of a player's browsers, where they make device and recovery links and unlink."""

import secrets

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp.storage.errors import DeadLinkError
from webapp.storage.players.links import Link, LinkKind, LinkTarget
from webapp.web.current_time import now
from webapp.web.http.rate_limits import count_link
from webapp.web.http.responses import see_other
from webapp.web.http.sessions import session
from webapp.web.links import printed_link

blueprint = Blueprint("devices", __name__, url_prefix="/devices")

# After this, somebody else at the same browser cannot find the recovery link in its history.
RECOVERY_SHOWN_SECONDS = 10 * 60


@blueprint.get("")
def index() -> str:
    return render_template(
        "devices/index.html",
        this=session.player,
        others=session.devices.others(),
        recovery=_recovery_link(),
        just=request.args.get("just"),
        now=now(),
    )


def _recovery_link() -> Link | None:
    return session.links.latest(LinkKind.RECOVERY, LinkTarget(player=session.player.key))


def _make(kind: LinkKind) -> str:
    """Makes a link, and returns a name that gives its secret only together with this cookie."""
    count_link()
    name, player = secrets.token_hex(8), session.player
    with session.transaction():
        player.renew()
        owner = LinkTarget(player=player.key)
        session.links.make(kind, owner, session.secret_from(name), made_by=player.device)
    return name


def _made_here(kind: LinkKind, name: str) -> Link | None:
    try:
        return session.links.follow(kind, session.secret_from(name))
    except DeadLinkError:
        return None


@blueprint.post("/link")
def make_link() -> ResponseReturnValue:
    return see_other(".show_link", name=_make(LinkKind.DEVICE))


@blueprint.get("/link/<name>")
def show_link(name: str) -> ResponseReturnValue:
    link = _made_here(LinkKind.DEVICE, name)
    if not (link and link.ends):  # The list of devices shows whether the link was used.
        return see_other(".index")
    printed = printed_link("linking.link", session.secret_from(name))
    return render_template("devices/link.html", link=printed, seconds_left=link.ends - now())


@blueprint.post("/recovery")
def make_recovery() -> ResponseReturnValue:
    """Replaces a link only if the form names it, which shows that the player was asked."""
    with session.transaction():
        current = _recovery_link()
        if current and request.form.get("replaces", type=float) != current.made:
            return see_other(".ask_to_replace")
        session.links.end(LinkKind.RECOVERY, LinkTarget(player=session.player.key))
        return see_other(".show_recovery", name=_make(LinkKind.RECOVERY))


@blueprint.get("/recovery")
def ask_to_replace() -> ResponseReturnValue:
    if not (recovery := _recovery_link()):
        return see_other(".index")
    return render_template("devices/replace.html", this=session.player, recovery=recovery)


@blueprint.get("/recovery/<name>")
def show_recovery(name: str) -> ResponseReturnValue:
    link = _made_here(LinkKind.RECOVERY, name)
    if not link or now() - link.made > RECOVERY_SHOWN_SECONDS:
        return see_other(".index")
    printed = printed_link("linking.recover", session.secret_from(name))
    return render_template("devices/recovery.html", link=printed)


@blueprint.post("/unlink")
def unlink() -> ResponseReturnValue:
    device = request.form.get("unlink", "")
    is_this = device == session.player.device
    with session.transaction():
        if is_this and not _recovery_link() and "without_recovery" not in request.form:
            return see_other(".offer_recovery")
        session.devices.unlink(device)
    # The other browser may have unlinked this one first.
    return see_other(".index", just="unlinked" if session.player.key and not is_this else None)


@blueprint.get("/unlink")
def offer_recovery() -> ResponseReturnValue:
    """The other browsers may have lost their cookies, and then only this one has the games."""
    if _recovery_link() or not session.devices.others():
        return see_other(".index")
    return render_template("devices/leave.html", this=session.player)
