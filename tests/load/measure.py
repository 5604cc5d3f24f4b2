"""Measures a real server on loopback by playing real games. Every run stops by itself.

    python -m tests.load.measure RUN

docs/capacity.md describes the runs and their results. They read /proc, so they need Linux.
"""

import argparse
import os
import signal
import sqlite3
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tests.helpers.servers import running
from tests.load.browsing import LEVELS, Browser, timed
from tests.load.crowds import cold_start, crowd, idle
from tests.load.hard_cases import hard_cases
from tests.load.rooms import room
from tests.load.slow_work import accuracy, bystander
from webapp.storage.sqlite.files import FILE_NAME

CRASH_PLAYERS = 8


def shoot(player, level, rng):
    if not player.open_cells():
        player.start(level)
    return timed(player.fire, rng.choice(player.open_cells()))


def stored(folder, options):
    """Compares a server that has 100,000 games with a server that has few.

    The two servers take turns, so that changes in the machine's speed affect both equally.
    """
    with (
        running(folder / "empty", options.server) as (_, empty_port),
        running(folder / "full", options.server) as (_, full_port),
        Browser(empty_port) as few,
        Browser(full_port) as many,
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


def shot(folder, options):
    """Compares a shot here, in English and in Arabic, with a shot in the release `--beside`.

    One process can be some percent slower than its twin, so each round starts new servers.
    """
    servers = {"beside": options.beside, "en": options.server, "ar": options.server}
    rng, rounds = Random(0), []
    for number in range(12):
        with ExitStack() as stack:
            players, times = {}, {name: [] for name in servers}
            for name in rng.sample(list(servers), len(servers)):
                _, port = stack.enter_context(running(folder / f"{name}{number}", servers[name]))
                players[name] = stack.enter_context(Browser(port, {"battleship-language": name}))
            for _ in range(600):
                for name in rng.sample(list(servers), len(servers)):
                    times[name].append(shoot(players[name], "medium", rng))
        rounds.append({name: statistics.median(each) for name, each in times.items()})
    for name in servers:
        ratios = sorted(each[name] / each["beside"] for each in rounds)
        median, ratio = statistics.median(each[name] for each in rounds), statistics.median(ratios)
        print(f"{name}: {median:.2f} ms; ratio {ratio:.3f} ({ratios[0]:.2f} to {ratios[-1]:.2f})")


def _copy_games(path, count):
    """Stores copies of a finished game, divided among 5,000 new players."""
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
    """Kills a busy server many times, and checks that no answered shot is lost.

    After each kill, it checks each player's last two games. At the end, it checks all the games.
    """
    cookies = [{} for _ in range(CRASH_PLAYERS)]
    answered = [{} for _ in range(CRASH_PLAYERS)]  # For each player, the cells fired at, by game.
    lost, rng = set(), Random(0)

    def play_until_killed(number):
        with Browser(port, cookies[number]) as player, suppress(OSError):
            for url in list(answered[number])[-1:]:
                player.open(url)
            while time.monotonic() < deadline:
                if not player.open_cells():
                    player.start(LEVELS[number % 4])
                player.fire(cell := rng.choice(player.open_cells()))
                answered[number].setdefault(player.url, set()).add(cell)

    for kills in range(options.kills + 1):
        with running(folder, options.server) as (process, port):
            for cookie, games in zip(cookies, answered, strict=True):
                checked = list(games.items())[0 if kills == options.kills else -2 :]
                lost.update(_lost_shots(port, cookie, checked))
            if kills == options.kills:
                break
            deadline = time.monotonic() + 10
            with ThreadPoolExecutor(CRASH_PLAYERS) as pool:
                players = pool.map(play_until_killed, range(CRASH_PLAYERS))
                time.sleep(rng.uniform(0.4, 0.9))
                os.killpg(process.pid, signal.SIGKILL)
                list(players)
    with closing(sqlite3.connect(folder / FILE_NAME)) as database:
        (integrity,) = database.execute("PRAGMA integrity_check").fetchone()
    games = [cells for each in answered for cells in each.values()]
    shots = sum(map(len, games))
    print(f"{kills} kills: {shots} shots answered in {len(games)} games; {len(lost)} lost")
    print(f"integrity check: {integrity}")


def _lost_shots(port, cookies, games):
    with Browser(port, cookies) as player:
        for url, cells in games:
            target = player.request(url).text.partition('id="fleet"')[0]
            for cell in cells:
                state = target.partition(f'data-cell="{cell}" data-state="')[2].partition('"')[0]
                if state not in ("miss", "hit", "sunk"):
                    yield url, cell


def main():
    runs = {
        "crowd": crowd,
        "room": room,
        "bystander": bystander,
        "accuracy": accuracy,
        "cold-start": cold_start,
        "idle": idle,
        "stored": stored,
        "shot": shot,
        "crash": crash,
        "hard-cases": hard_cases,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", choices=runs)
    parser.add_argument("--server", choices=("serve", "gunicorn"), default="serve")
    parser.add_argument("--workers", type=int, default=4, help="number of gunicorn workers")
    parser.add_argument("--beside", help="also measure the release in this folder, with its .venv")
    parser.add_argument("--players", type=int, default=300, help="crowd: number of players")
    parser.add_argument("--players-beside", type=int, help="crowd: number for the other release")
    parser.add_argument("--arrival", type=int, default=100, help="crowd: seconds for arriving")
    parser.add_argument("--seconds", type=int, default=60, help="crowd, room: seconds timed")
    parser.add_argument("--room", type=int, default=60, help="room: number of players")
    parser.add_argument("--watchers", type=int, default=100, help="room: number of watchers")
    parser.add_argument("--kills", type=int, default=200, help="crash: number of kills")
    options = parser.parse_args()
    variants = [{}]
    if options.beside and options.run not in ("accuracy", "shot"):  # Those compare by themselves.
        players = options.players_beside or options.players
        variants.insert(0, {"server": options.beside, "players": players})
    for changes in variants:
        print(f"== {changes.get('server', options.server)}", flush=True)
        with TemporaryDirectory() as folder:
            runs[options.run](Path(folder), argparse.Namespace(**vars(options) | changes))


if __name__ == "__main__":
    main()
