"""Runs the Flask app for the server, and holds the requests that wait. A held one needs no thread.

Threads make a busy Python process slower. So the quick requests of a game or a room run one at a
time on the event loop itself. Any other request may take a while, and gets a thread.
"""

import asyncio
import gc
import re
import signal
import time
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from tempfile import SpooledTemporaryFile
from typing import Any

from webapp.storage.sqlite.versions import RowVersion
from webapp.support.settings import largest_body
from webapp.web.app import build_app
from webapp.web.http.slow_work import SlowWork
from webapp.web.http.waiting import CAN_WAIT, HAS_WAITED, Wait
from webapp.web.server import wsgi
from webapp.web.server.changes import Changes
from webapp.web.server.helper import exit_with_parent, start_helper, stop_helper

QUICK_PATHS = re.compile(r"/(games|rooms|watch)/[\w-]+(/version)?|/static/.*")
THREADS = 4
GIVE_WAY_SECONDS = 0.5
BUSY_SECONDS = 0.03
STALL_SECONDS, AFTER_STALL_SECONDS = 1, 30
BODY_IN_MEMORY = 64 * 1024


class Worker:
    """An ASGI application."""

    def __init__(self, settings: dict[str, Any]) -> None:
        exit_with_parent()
        self._app = build_app(settings)
        self._slow_work = self._app.extensions["slow_work"] = SlowWork(start_helper)
        self._changes = Changes(self._app.extensions["database"])
        self._largest_body = largest_body(settings)
        self._threads = ThreadPoolExecutor(THREADS)
        self._turn = asyncio.Lock()
        self._held: set[asyncio.Timeout] = set()
        self._is_stopping = False
        self._use_threads_until = 0.0
        # A full garbage collection stops every shot, so make each one short and rare.
        gc.freeze()
        gc.set_threshold(2000, 10, 100)

    async def __call__(self, scope: wsgi.Message, receive: wsgi.Receive, send: wsgi.Send) -> None:
        if scope["type"] == "lifespan":
            return await self._live(receive, send)
        began = time.monotonic()
        with SpooledTemporaryFile(BODY_IN_MEMORY) as body:
            if environ := await wsgi.read_request(scope, receive, body, self._largest_body):
                response = await self._respond(environ)
                # A connection stays with its worker. If this one is busy, let it try another.
                if scope["method"] == "POST" and time.monotonic() - began > BUSY_SECONDS:
                    response.headers.append((b"connection", b"close"))
                await wsgi.send_response(response, send)
        return None

    async def _live(self, receive: wsgi.Receive, send: wsgi.Send) -> None:
        await receive()
        watching = asyncio.create_task(self._changes.watch())
        for number in (signal.SIGINT, signal.SIGTERM):
            self._release_held_requests_on(number)
        await send({"type": "lifespan.startup.complete"})
        await receive()
        watching.cancel()
        stop_helper()
        self._slow_work.stop()
        await send({"type": "lifespan.shutdown.complete"})

    def _release_held_requests_on(self, number: int) -> None:
        """The server stops only when every request is answered, and ASGI gives no earlier word."""
        loop, servers_handler = asyncio.get_running_loop(), signal.getsignal(number)

        def handle(*arguments: Any) -> None:
            loop.call_soon_threadsafe(self._release_held_requests)
            if callable(servers_handler):
                servers_handler(*arguments)

        signal.signal(number, handle)

    def _release_held_requests(self) -> None:
        self._is_stopping = True
        for timeout in self._held:
            if not timeout.expired():
                timeout.reschedule(0)

    async def _respond(self, environ: wsgi.Message) -> wsgi.Response:
        """Runs the request again each time that it has waited, until it has no time left."""
        began, can_wait = asyncio.get_running_loop().time(), True
        while True:
            try:
                return await self._run(environ | {CAN_WAIT: can_wait})
            except Wait as raised:
                until, deadline = raised.until, began + raised.seconds
            can_wait = not self._is_stopping and await self._hold(until, deadline)
            environ[HAS_WAITED] = True

    async def _hold(self, until: Sequence[RowVersion] | Future[Any], deadline: float) -> bool:
        """Returns False if the time ran out."""
        timeout = asyncio.timeout_at(deadline)
        self._held.add(timeout)
        with suppress(TimeoutError):
            async with timeout:
                if isinstance(until, Future):
                    with suppress(Exception):  # The view reports a job's failure.
                        await asyncio.shield(asyncio.wrap_future(until))
                else:
                    await self._changes.wait_for(until)
        self._held.remove(timeout)
        return not timeout.expired()

    async def _run(self, environ: wsgi.Message) -> wsgi.Response:
        is_quick = QUICK_PATHS.fullmatch(environ["PATH_INFO"])
        if is_quick and environ["REQUEST_METHOD"] != "POST":
            await self._give_way()
        began = time.monotonic()
        if not is_quick or began < self._use_threads_until:
            return await asyncio.wrap_future(self._threads.submit(wsgi.call, self._app, environ))
        response = wsgi.call(self._app, environ)
        if time.monotonic() - began > STALL_SECONDS:  # The database is locked, or the disk is slow.
            self._use_threads_until = began + AFTER_STALL_SECONDS
        return response

    async def _give_way(self) -> None:
        """Lets shots overtake, as only one page goes in each round of the loop. No page starves."""
        with suppress(TimeoutError):
            async with asyncio.timeout(GIVE_WAY_SECONDS), self._turn:
                await asyncio.sleep(0)
