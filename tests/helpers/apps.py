"""The app as tests run it: seeded, so that no test is left to chance."""

import time
from datetime import datetime, timedelta
from itertools import count
from random import Random

from jinja2 import BytecodeCache

from tests.helpers.site import sql
from webapp import create_app
from webapp.storage.sqlite.files import FILE_NAME


class Compiled(BytecodeCache):
    """Compiling the templates anew would be most of a short test's time."""

    def __init__(self):
        self.code = {}

    def load_bytecode(self, bucket):
        bucket.code = self.code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        self.code[bucket.key, bucket.checksum] = bucket.code


COMPILED = Compiled()


class Clock:
    """It runs, and can be put forward."""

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
    app = create_app(seeded | config)
    app.jinja_env.bytecode_cache = COMPILED
    if fresh:
        sql(app, "UPDATE daily_secret SET secret = 'seeded'")
    return app
