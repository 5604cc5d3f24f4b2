"""The app as tests run it: seeded, so that no test is left to chance."""

from itertools import count
from random import Random

from jinja2 import BytecodeCache

from webapp import create_app


class Compiled(BytecodeCache):
    """Compiling the templates anew would be most of a short test's time."""

    def __init__(self):
        self.code = {}

    def load_bytecode(self, bucket):
        bucket.code = self.code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        self.code[bucket.key, bucket.checksum] = bucket.code


COMPILED = Compiled()


def seeded_app(folder, **config):
    seeds = count()
    seeded = {"TESTING": True, "DATA_DIR": folder, "RANDOM_SOURCE": lambda: Random(next(seeds))}
    app = create_app(seeded | config)
    app.jinja_env.bytecode_cache = COMPILED
    return app
