"""Opening a device link or a recovery link, which merges this browser's player with another."""

import re

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp.play.merging import merge_into, preview_merge
from webapp.storage.errors import DeadLinkError
from webapp.storage.players.links import DeadReason, LinkKind
from webapp.web.current_time import now, today
from webapp.web.http.rate_limits import count_link
from webapp.web.http.responses import see_other
from webapp.web.http.sessions import session

blueprint = Blueprint("linking", __name__)

PASTED_LINK = re.compile(r"/(?P<view>link|recover)/(?P<secret>[0-9a-f]{32})\b")


@blueprint.post("/devices/paste")
def paste() -> ResponseReturnValue:
    """An app on an iPhone's home screen has its own cookies, and links open outside it."""
    if found := PASTED_LINK.search(request.form.get("pasted", "")):
        return see_other(f".{found['view']}", secret=found["secret"])
    return see_other(".paste_again")


@blueprint.get("/devices/paste")
def paste_again() -> str:
    return render_template("devices/paste.html")


@blueprint.route("/link/<secret>", methods=["GET", "POST"])
def link(secret: str) -> ResponseReturnValue:
    try:
        return _confirm(LinkKind.DEVICE, secret)
    except DeadLinkError as dead:
        if (dead.reason, dead.player) != (DeadReason.USED, session.player.key):
            raise
        return see_other("devices.index", just="linked")  # The player confirmed, then went Back.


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
        merge=preview_merge(link.target.player or "", session.player, today()),
    )


def _merge(kind: LinkKind, secret: str) -> ResponseReturnValue:
    with session.transaction():  # Only one browser can use a device link.
        link = session.links.follow(kind, secret)
        if link.target.player != session.player.key:
            merge_into(link.target.player or "", session.player, session.games)
            if kind is LinkKind.DEVICE:
                session.links.use_up(link)
    return see_other("devices.index", just="linked")
