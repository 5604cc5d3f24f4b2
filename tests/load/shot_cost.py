"""What a shot costs the server in CPU time, beside what it cost release 1."""

import subprocess
import sys
from collections import Counter
from random import Random

from tests.helpers.servers import ROOT, cpu_milliseconds, running
from tests.load.browsing import LEVELS, Browser

RELEASE_1 = "6333c0e"
GAMES = 20  # At each level.


def shot_cost(folder, options):
    """The two servers take turns, game by game, so that the machine's noise falls on both alike."""
    archive = subprocess.run(
        ["git", "archive", RELEASE_1], cwd=ROOT, capture_output=True, check=True
    )
    subprocess.run(["tar", "-x"], cwd=folder, input=archive.stdout, check=True)
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--target=."]
    subprocess.run([*install, "-c", "requirements.txt", "Flask-Limiter"], cwd=folder, check=True)
    spent, shots, requests, rng = Counter(), Counter(), Counter(), Random(0)
    with (
        running(folder / "old", options.server, options={"cwd": folder}) as old,
        running(folder / "new", options.server) as new,
    ):
        servers = {"release 1": old, "now": new}
        cookies = {(name, level): {} for name in servers for level in LEVELS}
        for game in range(GAMES + 1):
            for name, level in sorted(cookies, key=lambda each: each[::-1]):
                server, port = servers[name]
                with Browser(port, cookies[name, level]) as player:
                    player.start(level)
                    cpu, before, fired = cpu_milliseconds(server), player.requests, 0
                    while cells := player.open_cells():
                        player.fire(rng.choice(cells))
                        fired += 1
                    if game:  # The first warms the server up.
                        spent[name, level] += cpu_milliseconds(server) - cpu
                        shots[name, level] += fired
                        requests[name] += player.requests - before
    means = {}
    for name in servers:
        by_level = {level: spent[name, level] / shots[name, level] for level in LEVELS}
        means[name] = sum(by_level.values()) / len(LEVELS)
        each = requests[name] / sum(shots[name, level] for level in LEVELS)
        listed = ", ".join(f"{level} {cost:.2f}" for level, cost in by_level.items())
        print(f"{name}: mean {means[name]:.2f} ms ({listed}); {each:.1f} requests a shot")
    print(f"ratio {means['now'] / means['release 1']:.2f}")
