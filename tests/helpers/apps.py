"""Builds the app for tests, with seeded randomness, so that every run is the same."""

import time
from datetime import datetime, timedelta
from itertools import count
from random import Random
from unittest.mock import patch

from flask import Flask
from jinja2 import BytecodeCache
from werkzeug.routing import Rule

from tests.helpers.site import sql
from webapp import create_app
from webapp.storage.sqlite.files import FILE_NAME


class TemplateCache(BytecodeCache):
    """Shares the compiled templates between apps. Compiling them is most of a short test."""

    def __init__(self):
        self.code = {}

    def load_bytecode(self, bucket):
        bucket.code = self.code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        self.code[bucket.key, bucket.checksum] = bucket.code


class CachedRoute(Rule):
    """Shares each route's compiled URL builder between apps, so that an app starts quickly."""

    def _compile_builder(self, append_unknown=True):
        key = self.rule, repr(self.defaults), append_unknown
        if key not in URL_BUILDERS:
            URL_BUILDERS[key] = super()._compile_builder(append_unknown)
        return URL_BUILDERS[key]


TEMPLATES = TemplateCache()
URL_BUILDERS = {}


class Clock:
    """A running clock that a test can move."""

    def __init__(self):
        self.ahead = 0

    def __call__(self):
        return time.time() + self.ahead

    def advance(self, **span):
        self.ahead += timedelta(**span).total_seconds()

    def set(self, moment):
        self.ahead = datetime.fromisoformat(f"{moment}Z").timestamp() - time.time()


def seeded_app(folder, **config):
    seeds, fresh = count(), not (folder / FILE_NAME).exists()
    seeded = {"TESTING": True, "DATA_DIR": folder, "RANDOM_SOURCE": lambda: Random(next(seeds))}
    with patch.object(Flask, "url_rule_class", CachedRoute):
        app = create_app(seeded | config)
    app.jinja_env.bytecode_cache = TEMPLATES
    if fresh:
        sql(app, "UPDATE daily_secret SET secret = 'seeded'")
    return app
