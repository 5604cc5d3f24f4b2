"""Measures how long big requests hold the write lock: python -m tests.load.write_lock"""

import os
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.helpers.apps import seeded_app
from tests.helpers.servers import Client, running
from tests.helpers.site import Visitor, sql, win
from webapp.storage.games.reviews import MAX_CACHE_BYTES
from webapp.storage.sqlite.files import FILE_NAME

LARGE = {"width": "26", "height": "26"}
for row in range(26):
    LARGE |= {f"ships-{row}-title": f"{row:024}", f"ships-{row}-size": "10" if row else "1"}


def long_game(app, player, setup):
    """Plays a long game, and opens its review."""
    page = player.start(setup, level="easy")
    misses = len(page.cells("target", "unknown")) * 6 // 10
    return win(app, page, misses if setup else 20).follow("#review")


def copy_the_game(app, count):
    """Gives the only player this many games, and as many reviews as the cache holds."""
    ((size,),) = sql(app, "SELECT length(figures) FROM reviews")
    for number in range(count - 1):
        game = os.urandom(8).hex()
        for table in ("games", "seats", "reviews")[: 3 if number < MAX_CACHE_BYTES / size else 2]:
            columns = [row[1] for row in sql(app, f"PRAGMA table_info({table})")][1:]
            sql(
                app,
                f"INSERT INTO {table} SELECT ?, {', '.join(columns)} FROM {table} LIMIT 1",
                game,
            )


def longest_lock(path, request):
    """Tries to take the lock every millisecond while the request runs."""
    with (
        closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as probe,
        ThreadPoolExecutor(1) as pool,
    ):
        answer, longest = pool.submit(request), 0
        began = free = time.perf_counter()
        while not answer.done():
            try:
                probe.executescript("BEGIN IMMEDIATE; ROLLBACK")
                free = time.perf_counter()
            except sqlite3.OperationalError:
                longest = max(longest, time.perf_counter() - free)
            time.sleep(0.001)
    assert answer.result()[0] == 303
    return f"lock {1000 * longest:.0f} ms, request {time.perf_counter() - began:.1f} s"


def measure(folder, name, setup, count):
    app = seeded_app(folder)
    player, phone = Visitor(app), Visitor(app)
    long_game(app, player, setup)
    copy_the_game(app, count)
    history = player.get("/history")
    link = phone.get("/devices").press("[name=link]").one("#device-link")["href"]
    forms = {
        "link a device": player.get(link).form("[name=start]"),
        "forget": history.form("Yes, forget me"),
        "delete": history.form("Yes, delete it"),
    }
    cookie = f"battleship={player.client.get_cookie('battleship').value}"
    with running(folder) as (_, port), Client(port, cookie) as client:
        for action, form in forms.items():
            result = longest_lock(folder / FILE_NAME, lambda form=form: client.request(*form))
            log = (folder / f"{FILE_NAME}-wal").stat().st_size
            print(f"{count:,} {name} games, {action}: {result}, log {log / 1e6:.0f} MB")


def main():
    for name, setup, count in (("classic", {}, 5000), ("large", LARGE, 1200)):
        with TemporaryDirectory() as folder:
            measure(Path(folder), name, setup, count)


if __name__ == "__main__":
    main()
