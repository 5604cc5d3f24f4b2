"""Measures a real server on loopback by playing real games. Every run stops by itself.

    python -m tests.load.measure latency|crowd|flat-out|stored|crash|hard-cases|hard-files

docs/hosting.md has the figures. Memory is read from /proc, so this needs Linux.
"""

import argparse
import http.client
import os
import signal
import sqlite3
import statistics
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tests.load.hard_files import hard_files
from tests.support.servers import Client, running
from webapp.storage.database import FILE_NAME

LEVELS = ("easy", "medium", "hard", "admiral")
NETWORK_ERRORS = (OSError, http.client.HTTPException)


def timed(action, *arguments):
    started = time.perf_counter()
    action(*arguments)
    return 1000 * (time.perf_counter() - started)


def percentile(times, percent):
    return statistics.quantiles(times, n=100)[percent - 1]


def shoot(player, level, rng):
    """In milliseconds: the POST with the computer's reply, then the GET of the board."""
    if not player.open_cells():
        player.start(level)
    cell = rng.choice(player.open_cells())
    return timed(lambda: player.open(player.post(cell=cell)))


def peak_megabytes(process):
    children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
    statuses = [Path(f"/proc/{pid}/status").read_text() for pid in (process.pid, *children)]
    return max(int(status.partition("VmHWM:")[2].split()[0]) for status in statuses) / 1024


def latency(folder, options):
    rng, shots, health = Random(0), [], []
    with running(folder, options.server) as (_, port), Client(port) as player:
        for _ in range(2000):
            shots.append(shoot(player, "admiral", rng))
            health.append(timed(player.request, "/healthz"))
    median, baseline = statistics.median(shots), statistics.median(health)
    print(f"shot: median {median:.1f} ms, 99th percentile {percentile(shots, 99):.1f} ms")
    print(f"/healthz: median {baseline:.2f} ms; ratio {median / baseline:.1f}")


def crowd(folder, options, players=200, pause=2.0):
    """The players arrive over `options.arrival` seconds, and are then timed together."""
    errors = Counter()

    def play(number):
        rng, times = Random(number), []
        with Client(port) as player:
            due = begun + options.arrival * rng.random()
            while due < begun + options.arrival + options.seconds:
                time.sleep(max(0, due - time.monotonic()))
                try:
                    taken = shoot(player, LEVELS[number % 4], rng)
                    if due >= begun + options.arrival:
                        times.append(taken)
                except (AssertionError, *NETWORK_ERRORS) as error:
                    errors[type(error).__name__] += 1
                    player.connection.close()
                due = max(due + pause, time.monotonic())
        return times

    # One address starts more games here than any class would.
    with running(folder, options.server, NEW_GAME_RATE="100000/minute") as (process, port):
        begun = time.monotonic()
        with ThreadPoolExecutor(players) as pool:
            times = [each for batch in pool.map(play, range(players)) for each in batch]
        rate = len(times) / (time.monotonic() - begun - options.arrival)
        print(f"{len(times)} shots, {rate:.0f} a second; errors: {dict(errors) or 'none'}")
        median = statistics.median(times)
        print(f"median {median:.1f} ms, 95th percentile {percentile(times, 95):.1f} ms")
        print(f"largest server process: {peak_megabytes(process):.0f} MB")


def flat_out(folder, options):
    crowd(folder, options, players=8, pause=0)


def stored(folder, options):
    """Two servers are asked in turn, so that the machine's noise falls on both alike."""
    with (
        running(folder / "empty", options.server) as (_, empty_port),
        running(folder / "full", options.server) as (_, full_port),
        Client(empty_port) as few,
        Client(full_port) as many,
    ):
        for player in (few, many):
            rng = Random(0)
            for _ in range(300):
                shoot(player, "hard", rng)
        _copy_games(folder / "full" / FILE_NAME, 100_000)
        rng = Random(1)
        for name, action in (
            ("history", lambda player: timed(player.request, "/history")),
            ("shot", lambda player: shoot(player, "admiral", rng)),
        ):
            times = [[action(few), action(many)] for _ in range(1000)]
            without, with_ = map(statistics.median, zip(*times, strict=True))
            print(f"{name}: {without:.2f} ms, then {with_:.2f} ms; ratio {with_ / without:.2f}")


def _copy_games(path, count):
    """Copies of a finished game, shared among 5,000 other players."""
    with closing(sqlite3.connect(path)) as database, database:
        (record,) = database.execute("SELECT record FROM games WHERE stage = 'over'").fetchone()
        now, players = time.time(), [os.urandom(16).hex() for _ in range(5000)]
        games = [(os.urandom(8).hex(), players[n % len(players)]) for n in range(count)]
        database.executemany(
            "INSERT INTO players (id, seen) VALUES (?, ?)", [(each, now) for each in players]
        )
        database.executemany(
            "INSERT INTO games (id, version, record, updated, stage) VALUES (?, 50, ?, ?, 'over')",
            [(game, record, now) for game, _ in games],
        )
        database.executemany(
            "INSERT INTO seats (game, side, player, finished, mode, level, result, moves, accuracy)"
            " VALUES (?, 0, ?, ?, 'computer', 'hard', 'lost', 50, 50)",
            [(game, player, now) for game, player in games],
        )


def crash(folder, options):
    cookies, answered, lost, rng = [""] * 8, [{} for _ in range(8)], 0, Random(0)

    def play_until_killed(number):
        with Client(port, cookies[number]) as player:
            try:
                for url in list(answered[number])[-1:]:
                    player.open(url)
                while time.monotonic() < deadline:
                    if not player.open_cells():
                        player.start(LEVELS[number % 4])
                    cookies[number], cell = player.cookie, rng.choice(player.open_cells())
                    url = player.post(cell=cell)
                    answered[number].setdefault(url, set()).add(cell)
                    player.open(url)
            except NETWORK_ERRORS:
                pass

    for round_number in range(21):
        with running(folder, options.server) as (process, port):
            lost += sum(_lost_shots(port, *each) for each in zip(cookies, answered, strict=True))
            if round_number == 20:
                break
            deadline = time.monotonic() + 10
            with ThreadPoolExecutor(8) as pool:
                players = pool.map(play_until_killed, range(8))
                time.sleep(rng.uniform(0.8, 1.6))
                os.killpg(process.pid, signal.SIGKILL)
                list(players)
    with closing(sqlite3.connect(folder / FILE_NAME)) as database:
        (integrity,) = database.execute("PRAGMA integrity_check").fetchone()
    games = [cells for each in answered for cells in each.values()]
    print(f"20 kills: {sum(map(len, games))} shots answered in {len(games)} games; {lost} lost")
    print(f"integrity check: {integrity}")


def _lost_shots(port, cookie, games):
    lost = 0
    with Client(port, cookie) as player:
        for url, cells in games.items():
            player.open(url)
            target = player.page.partition('id="fleet"')[0]
            for cell in cells:
                state = target.partition(f'data-cell="{cell}" data-state="')[2].partition('"')[0]
                lost += state not in ("miss", "hit", "sunk")
    return lost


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
    with running(folder, options.server) as (process, port), Client(port) as player:
        for width, height, sizes, rules in HARD_CASES:
            fields = {"start": "", "level": "admiral", "width": width, "height": height}
            fields |= dict.fromkeys(rules.split(), "y")
            fields["mode"] = "solo" if fields.pop("solo", None) else "computer"
            for row, size in enumerate(sizes):
                fields |= {f"ships-{row}-title": f"Ship {row}", f"ships-{row}-size": size}
            times = "".join(f"{each:7.0f}" for each in _slowest(player, fields))
            print(f"{width:2}×{height:<2} {len(sizes):6}{times}")
        print(f"largest server process: {peak_megabytes(process):.0f} MB")
    hard_files(folder, options)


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
        shots.append(shoot(player, "admiral", rng))
    sides = (0,) if fields["mode"] == "solo" else (0, 1)
    reviews = [timed(player.open, f"{game}/review?side={side}") for side in sides]
    return [start, max(shots), max(hints), max(reviews)]


def main():
    runs = {
        run.__name__.replace("_", "-"): run
        for run in (latency, crowd, flat_out, stored, crash, hard_cases, hard_files)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", choices=runs)
    parser.add_argument("--server", choices=("serve", "gunicorn"), default="serve")
    parser.add_argument("--seconds", type=int, default=60, help="for crowd and flat-out")
    parser.add_argument("--arrival", type=int, default=10, help="for the same; not timed")
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        runs[options.run](Path(folder), options)


if __name__ == "__main__":
    main()
