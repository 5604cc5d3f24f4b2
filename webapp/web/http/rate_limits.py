"""Rate limits for each client address. A view calls one just before the work that it limits."""

import time
from ipaddress import IPv6Address, ip_network
from math import ceil

from flask import Flask, current_app, request
from limits import parse_many
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from werkzeug.exceptions import TooManyRequests


def install(app: Flask) -> None:
    app.extensions["limiter"] = FixedWindowRateLimiter(MemoryStorage())


def count_new_game() -> None:
    _count("NEW_GAME_RATE")


def count_link() -> None:
    _count("LINK_RATE")


def count_costly(pages: int = 1) -> None:
    """Counts work that takes as long as this number of costly pages."""
    if pages:
        _count("COSTLY_RATE", pages)


def _count(setting: str, cost: int = 1) -> None:
    """Raises TooManyRequests, with the longest wait, if a rate is used up. That is not counted."""
    limiter: FixedWindowRateLimiter = current_app.extensions["limiter"]
    rates, who = parse_many(current_app.config[setting]), (setting, visitor(request.remote_addr))
    if spent := [rate for rate in rates if not limiter.test(rate, *who, cost=cost)]:
        reopens = max(limiter.get_window_stats(rate, *who).reset_time for rate in spent)
        raise TooManyRequests(retry_after=max(1, ceil(reopens - time.time())))
    for rate in rates:
        limiter.hit(rate, *who, cost=cost)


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
