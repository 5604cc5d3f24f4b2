"""The slowest and the largest games that we know."""

import time
from itertools import product
from random import Random

from tests.helpers.servers import Client, peak_megabytes, running
from tests.load.browsing import timed
from tests.load.hard_files import hard_files

HARD_CASES = [
    (10, 10, [5, 4, 3, 3, 2], ""),
    (10, 10, [4, 3, 3, 2, 2, 2, 1, 1, 1, 1], "no_touch shoot_again"),
    (15, 15, [10] * 22, ""),
    (15, 15, [10] * 20, "shoot_again"),
    (26, 10, [10] * 26, "shoot_again"),
    (10, 10, [4] * 20 + [5] * 4, "shoot_again"),
    (9, 9, [1, 2, 3, 4, 5] * 5, "shoot_again"),
    (13, 13, [2, 3, 4, 5] * 6, "shoot_again"),
    (17, 16, [*range(1, 11), *[10] * 16], "shoot_again"),
    (26, 26, [*range(1, 11), *[10] * 16], "shoot_again name_hits"),
    (26, 26, [10] * 26, "no_touch shoot_again"),
    (26, 26, [1] * 26, ""),
    # Alone, the random shots go on to the last cell, which makes for the longest reviews.
    (26, 26, [10] * 26, "solo name_hits"),
    (26, 26, [*range(1, 11), *[10] * 16], "solo name_hits"),
]


def hard_cases(folder, options):
    """The slowest answer in a whole game of random shots, on the worst setups we know."""
    print("board  ships  start   shot   hint review  (ms)")
    with (
        running(folder, options.server, COSTLY_RATE="1000000/minute") as (process, port),
        Client(port) as player,
    ):
        for width, height, sizes, rules in HARD_CASES:
            fields = _setup(width, height, sizes, rules)
            times = "".join(f"{each:7.0f}" for each in _slowest(player, fields))
            print(f"{width:2}×{height:<2} {len(sizes):6}{times}")
        _try_many_boards(player)
        hard_files(port)
        print(f"largest server process: {peak_megabytes(process):.0f} MB")


def _setup(width, height, sizes, rules):
    fields = {"start": "", "level": "admiral", "width": width, "height": height}
    fields |= dict.fromkeys(rules.split(), "y")
    fields["mode"] = "solo" if fields.pop("solo", None) else "computer"
    for row, size in enumerate(sizes):
        fields |= {f"ships-{row}-title": f"Ship {row}", f"ships-{row}-size": size}
    return fields


def _try_many_boards(player):
    """Each is nearly the largest that the bots keep tables for, so this fills their caches."""
    for width, height, longest in product(range(11, 14), range(11, 14), range(5, 11)):
        player.open("/new")
        player.open(player.post(**_setup(width, height, [longest, 4, 3, 2], "")))
        player.open(player.post(cell="A1"))
        player.request(f"{player.url}/discard", player.form())


def _slowest(player, fields):
    player.open("/new")
    started = time.perf_counter()
    _, game, _ = player.request("/new", player.form(**fields))
    start = 1000 * (time.perf_counter() - started)
    if game is None:
        return [start]
    rng, shots, hints = Random(0), [], [0]
    player.open(game)
    while player.open_cells():
        if len(shots) % 10 == 9:
            player.request(f"{game}/hint", player.form())
            hints.append(timed(player.open, game))
        cell = rng.choice(player.open_cells())
        shots.append(timed(lambda cell=cell: player.open(player.post(cell=cell))))
    sides = (0,) if fields["mode"] == "solo" else (0, 1)
    reviews = [timed(player.open, f"{game}/review?side={side}") for side in sides]
    return [start, max(shots), max(hints), max(reviews)]
