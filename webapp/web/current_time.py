"""The site's clock, and the player's own date. Tests pass in their own clock."""

import time
from datetime import UTC, date, datetime, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from flask import current_app, request

ZONE_COOKIE = "battleship-zone"  # zone.js sets it.

_zone_names = cache(available_timezones)


def system_clock() -> float:
    return time.time()


def now() -> float:
    return float(current_app.config["CLOCK"]())


def players_zone() -> tzinfo:
    name = request.cookies.get(ZONE_COOKIE, "")
    return ZoneInfo(name) if name and name in _zone_names() else UTC


def day_at(moment: float) -> date:
    return datetime.fromtimestamp(moment, players_zone()).date()


def today() -> date:
    return day_at(now())
