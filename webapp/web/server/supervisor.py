"""Starts and stops the workers, with the Granian server."""

import multiprocessing
import os
import signal
import socket
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from threading import Thread
from typing import Any

from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels

from webapp.support.errors import CommandError

MOST_WORKERS = 4  # By default. All workers share SQLite's one write lock.
CONNECTIONS_PER_WORKER = 4000
FILES_PER_CONNECTION = 2  # A large request waits in a temporary file.
OTHER_FILES = 64
IDLE_SECONDS = 30  # Longer than a waiting page's pause between two requests.
STOP_SECONDS = 5
LOG_FORMAT = "%(asctime)s %(levelname)s %(message)s"
LOGGING = {
    "formatters": {"plain": {"format": LOG_FORMAT}},
    "handlers": {"errors": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "loggers": {},
    "root": {"handlers": ["errors"], "level": "WARNING"},
}


@contextmanager
def reserved_address(host: str, port: int) -> Iterator[tuple[str, int]]:
    """Yields the numeric address. Granian itself would share a port with another server."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        with socket.create_server((host, port), family=family) as listener:
            address = listener.getsockname()[:2]
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise CommandError(
            f"cannot listen on {host} port {port}: {cause}. Try another --port or --host"
        ) from None
    with socket.socket(family) as holder:
        if sys.platform == "linux":  # There, the workers bind a second later. Keep it for them.
            holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, True)
            with suppress(OSError):  # Another program's last connections may still be closing.
                holder.bind(address)
        yield address


def serve(address: tuple[str, int], settings: dict[str, Any], ready: Callable[[], None]) -> None:
    """Runs until Ctrl-C or SIGTERM. Calls `ready` once the address accepts connections."""
    # A forked worker would inherit this process's SQLite handles, which SQLite forbids.
    multiprocessing.set_start_method("spawn", force=True)
    server = Granian(
        "webapp",
        *address,
        interface=Interfaces.ASGI,
        workers=settings["WORKERS"] or _default_workers(),
        http=HTTPModes.http1,
        websockets=False,
        backpressure=_room_for_connections(),
        http1_settings=HTTP1Settings(header_read_timeout=IDLE_SECONDS * 1000),
        respawn_failed_workers=True,
        workers_kill_timeout=STOP_SECONDS,
        log_level=LogLevels.error,
        log_dictconfig=LOGGING,
    )
    server.on_startup(Thread(target=_when_listening, args=(address, ready), daemon=True).start)
    if sys.platform != "win32":  # Granian would restart the workers when their terminal closes.
        hang_up = signal.getsignal(signal.SIGHUP) or _stop  # nohup ignores this signal.
        server.on_startup(partial(signal.signal, signal.SIGHUP, hang_up))
    server.serve(target_loader=partial(_load_worker, settings), wrap_loader=False)


def _stop(*_: object) -> None:
    signal.raise_signal(signal.SIGTERM)


def _load_worker(settings: dict[str, Any]) -> Any:
    # Ctrl-C must not break off the loading, here or in the helper. The supervisor stops both.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    from webapp.web.server.worker import Worker  # noqa: PLC0415 (the supervisor needs no Flask)

    return Worker(settings)


def _default_workers() -> int:
    if sys.platform == "win32":  # There, Granian can run only one.
        return 1
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    return min(cores or 1, MOST_WORKERS)


def _room_for_connections() -> int:
    """Raises the limit on open files if possible, and returns how many connections fit in it."""
    if sys.platform == "win32":
        return CONNECTIONS_PER_WORKER
    import resource  # noqa: PLC0415 (Windows has none)

    wanted = OTHER_FILES + FILES_PER_CONNECTION * CONNECTIONS_PER_WORKER
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    files = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
    resource.setrlimit(resource.RLIMIT_NOFILE, (files, most))
    return (files - OTHER_FILES) // FILES_PER_CONNECTION


def _when_listening(address: tuple[str, int], ready: Callable[[], None]) -> None:
    host, port = address
    own_host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)  # noqa: S104
    while True:
        with suppress(OSError), socket.create_connection((own_host, port)):
            break
        time.sleep(0.05)
    ready()
