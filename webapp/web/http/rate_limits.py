"""Rate limits, by client address. A view calls these just before the work that they guard."""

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
    """Work that takes as long as so many costly pages."""
    if pages:
        _count("COSTLY_RATE", pages)


def _count(setting: str, cost: int = 1) -> None:
    """A refused request counts toward no rate, and is told the longest wait that applies."""
    limiter: FixedWindowRateLimiter = current_app.extensions["limiter"]
    rates, who = parse_many(current_app.config[setting]), (setting, visitor(request.remote_addr))
    if spent := [rate for rate in rates if not limiter.test(rate, *who, cost=cost)]:
        reopens = max(limiter.get_window_stats(rate, *who).reset_time for rate in spent)
        raise TooManyRequests(retry_after=max(1, ceil(reopens - time.time())))
    for rate in rates:
        limiter.hit(rate, *who, cost=cost)


def visitor(address: str | None) -> str:
    """One IPv6 customer has a whole /64 of addresses to choose from.

    >>> [visitor(each) for each in ("192.0.2.7", "::ffff:192.0.2.7", "2001:db8::1:2:3:4")]
    ['192.0.2.7', '192.0.2.7', '2001:db8::/64']
    """
    try:
        long = IPv6Address(address)
    except ValueError:
        return address or ""
    return str(long.ipv4_mapped or ip_network((long.packed, 64), strict=False))
