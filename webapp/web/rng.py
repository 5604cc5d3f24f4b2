"""Where the site's randomness comes from. Tests pass in a source that is seeded."""

from random import Random

from flask import current_app


def new_rng() -> Random:
    rng: Random = current_app.config["RANDOM_SOURCE"]()
    return rng
