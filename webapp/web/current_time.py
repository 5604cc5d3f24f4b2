"""The site's clock. Tests pass in their own."""

import time
from datetime import date

from flask import current_app

from webapp.rules.origins import day_at


def system_clock() -> float:
    return time.time()


def now() -> float:
    return float(current_app.config["CLOCK"]())


def today() -> date:
    return day_at(now())
