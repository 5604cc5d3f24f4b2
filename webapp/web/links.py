"""Creates, ends and displays the secret links that a player gives to others."""

from functools import lru_cache
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

import segno
from flask import request, url_for
from markupsafe import Markup

from webapp.storage.games.store import SavedGame
from webapp.storage.players.links import LinkKind, LinkTarget
from webapp.web.http.rate_limits import count_link
from webapp.web.http.sessions import session


class PrintedLink(NamedTuple):
    url: str
    qr_code: Markup
    only_here: bool  # The link points at localhost, so no other device can open it.


def set_link(kind: LinkKind, saved: SavedGame, target: LinkTarget | None = None) -> None:
    """Creates the link or, if the form says `stop`, ends it. A second request changes nothing."""
    with session.games.locked(saved.id):
        if "stop" in request.form:
            session.links.end(kind, target or saved.seat)
        else:
            count_link()
            session.links.ensure(kind, target or saved.seat)


def printed_link(endpoint: str, secret: str) -> PrintedLink:
    url = url_for(endpoint, secret=secret, _external=True)
    return PrintedLink(url, _qr_code(url), _is_local(urlsplit(url).hostname or ""))


@lru_cache(maxsize=64)
def _qr_code(url: str) -> Markup:
    """This is slow, and a room's page shows the same code after every shot."""
    code = segno.make_qr(url).svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None)
    return Markup(code)  # noqa: S704


def _is_local(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified
