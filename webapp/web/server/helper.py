"""A worker's helper: a process of low priority that does the slow work."""

import multiprocessing
import os
import signal
import sys
from concurrent.futures import Executor, ProcessPoolExecutor
from importlib import import_module
from threading import Thread

# These are imported at the start, because an upgrade may replace their files later.
SLOW_MODULES = ("webapp.play.analysis.reviews", "webapp.play.daily", "webapp.play.game_result")


def start_helper() -> Executor:
    helper = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _prepare)
    helper.submit(int)  # The first job starts the process.
    return helper


def stop_helper() -> None:
    """Does not wait for its job. On a busy machine, low priority could make that very slow."""
    for helper in multiprocessing.active_children():
        helper.terminate()


def _prepare() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # After Ctrl-C, the worker stops its helper.
    exit_with_parent()
    if sys.platform != "win32":
        os.nice(19)
    for name in SLOW_MODULES:
        import_module(name)


def exit_with_parent() -> None:
    """Ends this process when its parent ends, even if the parent is killed."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    Thread(target=watch, daemon=True).start()
