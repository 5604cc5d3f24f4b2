"""Keeps secret links out of the logs. A route marks its secret by the argument name `secret`."""

import logging
import re

from flask import Flask

# These loggers write the request's path when something goes wrong.
SERVER_LOGGERS = ("_granian", "werkzeug", "gunicorn.error", "gunicorn.access")

# Each pattern matches a path up to its secret. The set is global, because the loggers are global.
_prefixes: set[str] = set()


def install(app: Flask) -> None:
    """Call this after the routes are registered."""
    for route in app.url_map.iter_rules():
        if "secret" in route.arguments:
            before = re.split(r"<(?:\w+:)?secret>", route.rule)[0]
            _prefixes.add(r"[^\s/]+".join(map(re.escape, re.split("<.*?>", before))))
    for logger in (app.logger, *map(logging.getLogger, SERVER_LOGGERS)):
        logger.addFilter(_hide_secrets)


def _hide_secrets(record: logging.LogRecord) -> bool:
    secret = rf"(?i)((?:{'|'.join(_prefixes)})/*)[^\s/?]+"  # A mistyped path matches too.
    record.msg, record.args = re.sub(secret, r"\1...", record.getMessage()), None
    return True
