"""Wakes the held requests whose row has changed. One task watches the database for all of them."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain

from webapp.storage.errors import UnavailableError
from webapp.storage.sqlite.database import Database
from webapp.storage.sqlite.versions import RowVersion, VersionReader

TICK_SECONDS = 0.02


class Changes:
    def __init__(self, database: Database) -> None:
        self._reader = VersionReader(database)
        self._waiting: dict[asyncio.Event, Sequence[RowVersion]] = {}
        self._has_newcomer = asyncio.Event()

    async def wait_for(self, rows: Sequence[RowVersion]) -> None:
        changed = asyncio.Event()
        self._waiting[changed] = rows
        self._has_newcomer.set()
        try:
            await changed.wait()
        finally:
            del self._waiting[changed]

    async def watch(self) -> None:
        while True:
            if not self._waiting:
                await self._has_newcomer.wait()
            await asyncio.sleep(TICK_SECONDS)
            with suppress(UnavailableError):  # The held requests report it when their time is up.
                self._wake_outdated()

    def _wake_outdated(self) -> None:
        # A newcomer's row may have changed between its own read and the last tick.
        if self._reader.has_changed() or self._has_newcomer.is_set():
            self._has_newcomer.clear()
            outdated = self._reader.outdated(chain.from_iterable(self._waiting.values()))
            for changed, rows in self._waiting.items():
                if not outdated.isdisjoint(rows):
                    changed.set()
