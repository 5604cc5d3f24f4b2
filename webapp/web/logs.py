"""Keeps secret links out of the logs."""

import logging
import re

from flask import Flask

SECRET_IN_PATH = re.compile(r"/(join|shared)/[^\s/?]+")
# These name the request's path when something goes wrong.
SERVER_LOGGERS = ("waitress", "werkzeug", "gunicorn.error")


def install(app: Flask) -> None:
    for logger in (app.logger, *map(logging.getLogger, SERVER_LOGGERS)):
        logger.addFilter(_hide_secrets)


def _hide_secrets(record: logging.LogRecord) -> bool:
    record.msg, record.args = SECRET_IN_PATH.sub(r"/\1/...", record.getMessage()), None
    return True
