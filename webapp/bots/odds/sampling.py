"""Keeping a few entries of a long list to stand for all of it."""

import numpy as np

from webapp.bots.odds.arrays import Floats, Ints


def sample(promise: Floats, count: int) -> tuple[Ints, Floats]:
    """About `count` entries, evenly spaced by promise, and the chance each had to be picked.

    Divide a kept entry's weight by its chance, and it stands for those dropped around it too.
    So `promise` need only be a guess: a poor one makes sums noisier, but does not tilt them.
    The spacing is fixed, not random, so that a position always shows the same chances.

    >>> kept, chance = sample(np.array([4.0, 1, 1, 1, 1]), 2)
    >>> kept.tolist(), chance.tolist()
    ([0, 2], [1.0, 0.25])
    """
    chance = np.minimum(1, promise * (count / promise.sum()))
    for _ in range(3):  # Entries that are sure to be picked leave picks for the rest.
        chance = np.minimum(1, chance * (count / chance.sum()))
    # Pick wherever the running total of the chances rounds to the next whole number.
    kept = np.flatnonzero(np.diff(np.floor(chance.cumsum() + 0.5), prepend=0))
    return kept, chance[kept]
