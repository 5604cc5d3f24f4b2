"""The site's random generators. Tests pass in a seeded source."""

from random import Random

from flask import current_app


def new_rng() -> Random:
    rng: Random = current_app.config["RANDOM_SOURCE"]()
    return rng
