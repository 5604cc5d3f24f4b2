"""Times the slowest and largest known games."""

import time
from itertools import product
from random import Random

from tests.helpers.servers import Client, megabytes, running, wait_until
from tests.load.browsing import timed
from tests.load.forms import form_fields
from tests.load.hard_files import hard_files

# Each case is a width, a height, the ship sizes and the options.
HARD_CASES = [
    (10, 10, [5, 4, 3, 3, 2], ""),
    (10, 10, [4, 3, 3, 2, 2, 2, 1, 1, 1, 1], "no_touch again"),
    (15, 15, [10] * 22, ""),
    (15, 15, [10] * 20, "again"),
    (26, 10, [10] * 26, "again"),
    (10, 10, [4] * 20 + [5] * 4, "again"),
    (9, 9, [1, 2, 3, 4, 5] * 5, "again"),
    (13, 13, [2, 3, 4, 5] * 6, "again"),
    (17, 16, [*range(1, 11), *[10] * 16], "again"),
    (26, 26, [*range(1, 11), *[10] * 16], "again name_hits"),
    (26, 26, [10] * 26, "no_touch again"),
    (26, 26, [1] * 26, ""),
    # In a solo game, random shots go on to the last cell. This gives the longest reviews.
    (26, 26, [10] * 26, "solo name_hits"),
    (26, 26, [*range(1, 11), *[10] * 16], "solo name_hits"),
]
CHECKBOXES = ("no_touch", "name_hits")


def hard_cases(folder, options):
    """Plays each case with random shots, and prints the slowest answer of each kind."""
    print("board  ships  start   shot   hint review  (ms)")
    with (
        running(folder, options.server, COSTLY_RATE="1000000/minute") as (process, port),
        Client(port) as player,
    ):
        for width, height, sizes, rules in HARD_CASES:
            fields = _setup_form(player, width, height, sizes, rules.split())
            times = "".join(f"{each:7.0f}" for each in _slowest(player, fields))
            print(f"{width:2}×{height:<2} {len(sizes):6}{times}")
        _try_many_boards(player)
        hard_files(port)
        print(f"memory at the end: {megabytes(process):.0f} MB")


def _setup_form(player, width, height, sizes, rules=()):
    """Opens the setup form, and returns all its fields, filled in for this game."""
    player.open("/new")
    fields = {}
    for name, value in form_fields(player.page).items():
        # The form remembers the previous game's ships and checkboxes.
        if not name.startswith("ships-") and name not in CHECKBOXES:
            fields[name] = value
    fields |= {"start": "", "level": "admiral", "width": width, "height": height}
    fields["mode"] = "solo" if "solo" in rules else "computer"
    fields["turn"] = "again" if "again" in rules else "single"
    fields |= {name: "y" for name in CHECKBOXES if name in rules}
    for row, size in enumerate(sizes):
        fields[f"ships-{row}-title"] = f"Ship {row}"
        fields[f"ships-{row}-size"] = size
        fields[f"ships-{row}-start"] = ""
        fields[f"ships-{row}-direction"] = "across"
    return fields


def _submit(player, action, fields):
    """Sends a form, and returns the address that the answer redirects to."""
    status, location, _ = player.request(action, fields)
    assert status == 303, f"{status} from POST {action}"
    return location


def _press(player, action):
    """Sends the current page's form for this address, with its fields unchanged."""
    _submit(player, action, form_fields(player.page, f'action="{action}"'))


def _fire(player, cell):
    """Returns the time for the shot and the next page, in milliseconds."""
    fields = form_fields(player.page, "data-fire") | {"cell": cell}
    return timed(lambda: player.open(_submit(player, player.url, fields)))


def _try_many_boards(player):
    """Fills the bots' caches with boards that are nearly the largest that they keep tables for."""
    for width, height, longest in product(range(11, 14), range(11, 14), range(5, 11)):
        fields = _setup_form(player, width, height, [longest, 4, 3, 2])
        game = _submit(player, "/new", fields)
        player.open(game)
        _fire(player, "A1")
        player.open("/")
        _press(player, f"{game}/discard")


def _slowest(player, fields):
    """Returns the longest times for a start, a shot, a hint and a review, in milliseconds.

    If the site refuses the setup, the list has only the time for the start.
    """
    started = time.perf_counter()
    _, game, _ = player.request("/new", fields)
    start = 1000 * (time.perf_counter() - started)
    if game is None:
        return [start]
    rng, shots, hints = Random(0), [], [0]
    player.open(game)
    while player.open_cells():
        if len(shots) % 10 == 9:
            _press(player, f"{game}/hint")
            hints.append(timed(player.open, game))
        cell = rng.choice(player.open_cells())
        shots.append(_fire(player, cell))
    sides = (0,) if fields["mode"] == "solo" else (0, 1)
    reviews = [timed(_open_review, player, f"{game}/review?side={side}") for side in sides]
    return [start, max(shots), max(hints), max(reviews)]


def _open_review(player, url):
    wait_until(lambda: player.request(url)[0] == 200)
