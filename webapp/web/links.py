"""An invitation, as the host passes it on."""

from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

import segno
from flask import url_for
from markupsafe import Markup


class Link(NamedTuple):
    url: str
    qr_code: Markup
    only_here: bool  # No other device could open it.


def invitation_link(secret: str) -> Link:
    url = url_for("invitations.join", secret=secret, _external=True)
    code = segno.make_qr(url).svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None)
    return Link(url, Markup(code), _is_local(urlsplit(url).hostname or ""))  # noqa: S704


def _is_local(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified
