"""Keeps secret links out of the logs: whatever a route takes as its argument `secret`."""

import logging
import re

from flask import Flask

# These name the request's path when something goes wrong.
SERVER_LOGGERS = ("waitress", "werkzeug", "gunicorn.error", "gunicorn.access")

# The loggers belong to the process, so this does too. Each matches a path up to its secret.
_lead_ins: set[str] = set()


def install(app: Flask) -> None:
    """Call once the routes are in place."""
    for route in app.url_map.iter_rules():
        if "secret" in route.arguments:
            before = re.split(r"<(?:\w+:)?secret>", route.rule)[0]
            _lead_ins.add(r"[^\s/]+".join(map(re.escape, re.split("<.*?>", before))))
    for logger in (app.logger, *map(logging.getLogger, SERVER_LOGGERS)):
        logger.addFilter(_hide_secrets)


def _hide_secrets(record: logging.LogRecord) -> bool:
    secret = rf"(?i)((?:{'|'.join(_lead_ins)})/*)[^\s/?]+"  # Also in a mistyped address.
    record.msg, record.args = re.sub(secret, r"\1...", record.getMessage()), None
    return True
