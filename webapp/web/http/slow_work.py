"""A bounded queue for slow calculations, such as reviews, so that no shot waits behind one."""

from collections.abc import Callable, Hashable
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor, wait
from functools import partial
from threading import Lock
from typing import Any, TypeVar, cast

from flask import Flask, current_app, request

from webapp.web.http.waiting import CAN_WAIT, Wait

MOST_QUEUED = 50
MOST_KEPT = 50  # Finished jobs. Their results wait here until a page asks for them.
HOLD_SECONDS = 3  # After this long, the page says that it is waiting.

T = TypeVar("T")


class SlowWork:
    def __init__(self, start: Callable[[], Executor]) -> None:
        self._start, self._executor = start, start()
        self._lock = Lock()
        self.jobs: dict[Hashable, Future[Any]] = {}

    def submit(self, key: Hashable, work: Callable[[], T]) -> Future[T] | None:
        """Returns the job with this key, and queues it if it is new. None means a full queue."""
        with self._lock:
            if key in self.jobs:
                return self.jobs[key]
            finished = [each for each, job in self.jobs.items() if job.done()]
            if len(self.jobs) - len(finished) >= MOST_QUEUED:
                return None
            for oldest in finished[:-MOST_KEPT]:
                del self.jobs[oldest]
            try:
                self.jobs[key] = self._executor.submit(work)
            except BrokenExecutor:
                current_app.logger.error("A helper process was killed, so a new one is starting.")
                self._executor = self._start()
                self.jobs[key] = self._executor.submit(work)
            return self.jobs[key]

    def forget(self, key: Hashable) -> None:
        with self._lock:
            self.jobs.pop(key, None)

    def stop(self) -> None:
        self._executor.shutdown()


def install(app: Flask) -> None:
    """`battleship serve` replaces this thread with a process of low priority."""
    app.extensions["slow_work"] = SlowWork(partial(ThreadPoolExecutor, 1))


def slow_work() -> SlowWork:
    return cast(SlowWork, current_app.extensions["slow_work"])


def result_of(key: Hashable, work: Callable[[], T]) -> Future[T] | None:
    """Returns the finished job, or None if the page must say that it is waiting.

    Only a GET starts a job and waits for it, so a shot never does. `work` must be picklable.
    """
    queue = slow_work()
    job = queue.jobs.get(key) if request.method == "POST" else queue.submit(key, work)
    if job and not job.done() and request.method != "POST":
        if request.environ.get(CAN_WAIT):
            raise Wait(job, HOLD_SECONDS)
        if CAN_WAIT not in request.environ:  # Another server, which has a worker to spare.
            wait([job])
    if not (job and job.done()):
        return None
    if job.exception():
        queue.forget(key)  # The next request tries again.
    return None if isinstance(job.exception(), BrokenExecutor) else job
