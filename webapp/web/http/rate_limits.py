"""Rate limits for each client address. A view calls one just before the work that it limits."""

import hmac
import time
from ipaddress import IPv6Address, ip_network
from math import ceil

from flask import Flask, current_app, request
from limits import parse_many
from werkzeug.exceptions import TooManyRequests

from webapp.storage.errors import UnavailableError
from webapp.storage.upkeep.rates import FILE_NAME, Limit, RateCounts


def install(app: Flask) -> None:
    app.extensions["rate_counts"] = RateCounts(app.config["DATA_DIR"])


def count_new_game() -> None:
    _count("NEW_GAME_RATE")


def count_link() -> None:
    _count("LINK_RATE")


def check_link_rate() -> None:
    """Refuses an address that has used up its rate, but counts nothing."""
    _count("LINK_RATE", 0)


def count_costly(pages: int = 1) -> None:
    """Counts work that takes as long as this number of costly pages."""
    if pages:
        _count("COSTLY_RATE", pages)


def _count(setting: str, cost: int = 1) -> None:
    """Raises TooManyRequests, with the longest wait, if a rate is used up. That is not counted."""
    config = current_app.config
    # The address is hashed, so that no visitor's address is stored.
    who = hmac.digest(
        config["SECRET_KEY"].encode(), visitor(request.remote_addr).encode(), "sha256"
    )
    limits = [
        Limit(f"{setting} {rate} {who[:12].hex()}", rate.amount, rate.get_expiry())
        for rate in parse_many(config[setting])
    ]
    try:
        wait = current_app.extensions["rate_counts"].spend(limits, cost, time.time())
    except UnavailableError as error:  # On a full disk, pages can still be read.
        current_app.logger.error("A request was not counted in %s: %s", FILE_NAME, error)
        return
    if wait:
        raise TooManyRequests(retry_after=ceil(wait))


def visitor(address: str | None) -> str:
    """Returns the key to count by. One IPv6 customer has a whole /64 of addresses.

    >>> [visitor(each) for each in ("192.0.2.7", "::ffff:192.0.2.7", "2001:db8::1:2:3:4")]
    ['192.0.2.7', '192.0.2.7', '2001:db8::/64']
    """
    try:
        long = IPv6Address(address)
    except ValueError:
        return address or ""
    return str(long.ipv4_mapped or ip_network((long.packed, 64), strict=False))
