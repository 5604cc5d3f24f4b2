"""The arena's results as means, with their standard errors."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import fmean, median
from typing import NamedTuple

import numpy as np

from webapp.bots.arena import Result

BASELINE = "density"


class Mean(NamedTuple):
    value: float
    error: float  # The standard error; NaN if there is only one block.


def mean_of(values: Sequence[int], block: int = 1) -> Mean:
    """Each run of `block` values may depend on each other, as a match's games do."""
    mean, starts = fmean(values), range(0, len(values), block)
    if len(starts) < 2:
        return Mean(mean, float("nan"))
    squares = sum(sum(value - mean for value in values[at : at + block]) ** 2 for at in starts)
    return Mean(mean, sqrt(squares * len(starts) / (len(starts) - 1)) / len(values))


@dataclass(frozen=True)
class Standing:
    """One strategy against one hider."""

    hider: str
    strategy: str
    shots: list[int]  # By seed.
    mean: Mean
    median: float
    against_baseline: Mean  # Paired: the same seeds for both.
    move_ms: float
    move_ms_p99: float


def standings(results: Sequence[Result], block: int = 1) -> list[Standing]:
    """The results must include the baseline's, for the same seeds in the same order."""
    groups: dict[tuple[str, str], list[Sequence[float]]] = {}
    for bout, games in results:
        groups.setdefault((bout.hider, bout.strategy), []).extend(games)
    table = []
    for (hider, strategy), games in groups.items():
        shots = [len(game) for game in games]
        baseline = [len(game) for game in groups[hider, BASELINE]]
        gaps = [ours - theirs for ours, theirs in zip(shots, baseline, strict=True)]
        means = mean_of(shots, block), median(shots), mean_of(gaps, block)
        move_ms = 1000 * np.concatenate(games)
        timing = float(move_ms.mean()), float(np.percentile(move_ms, 99))
        table.append(Standing(hider, strategy, shots, *means, *timing))
    return table
