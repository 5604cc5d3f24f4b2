"""Measures a server with many clients: steady play, a cold start and idle connections."""

import socket
import statistics
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from queue import Empty, SimpleQueue
from random import Random

from tests.helpers.servers import cpu_milliseconds, megabytes, running
from tests.load.browsing import LEVELS, Browser, timed

SHOT_SECONDS = 2
FRIENDS_IN_TEN = 2
CLASS_SIZE, CLASS_SECONDS = 40, 2
IDLE_CONNECTIONS = 1200


def percentile(times, percent):
    return statistics.quantiles(times, n=100)[percent - 1]


class Crowd:
    """The players arrive over the length of one game, so that their games do not end together."""

    def __init__(self, port, options):
        self.port, self.options, self.begun = port, options, time.monotonic()
        self.arrived = self.begun + options.arrival
        self.ends = self.arrived + options.seconds
        self.times, self.errors = defaultdict(list), Counter()
        self._invitations, self._fired_at = defaultdict(SimpleQueue), {}

    def play(self, number):
        rng = Random(number)
        time.sleep(max(0, self.begun + self.options.arrival * rng.random() - time.monotonic()))
        # Each class has its own address, and so its own rate limits.
        with Browser(self.port, source=f"127.0.0.{1 + number // CLASS_SIZE}") as browser:
            try:
                while self._is_running:
                    if number % 10 < FRIENDS_IN_TEN:
                        self._play_a_friend(browser, number, rng)
                    else:
                        self._play_the_computer(browser, LEVELS[number % 4], rng)
                    if self._is_running:
                        self._note("accuracy", timed(browser.fetch_figures))
            except Empty:  # The run ended before the friend's next invitation.
                pass
            except (AssertionError, OSError) as error:
                self.errors[repr(error)] += 1

    @property
    def _is_running(self):
        return time.monotonic() < self.ends

    def _note(self, kind, milliseconds):
        if time.monotonic() > self.arrived:
            self.times[kind].append(milliseconds)

    def _play_the_computer(self, browser, level, rng):
        browser.start(level)
        due = time.monotonic()
        while self._is_running and (cells := browser.open_cells()):
            due = max(due + SHOT_SECONDS, time.monotonic())
            time.sleep(max(0, due - time.monotonic()))
            self._note("shot", timed(browser.fire, rng.choice(cells)))

    def _play_a_friend(self, browser, number, rng):
        pair = number // 2
        if number % 2 == 0:
            self._invitations[pair].put(browser.invite())
        else:
            browser.open(self._invitations[pair].get(timeout=max(0, self.ends - time.monotonic())))
            browser.press_start()
        while self._is_running and browser.attribute("data-status") not in ("won", "lost"):
            if cells := browser.open_cells():
                browser.watch(SHOT_SECONDS * rng.uniform(0.75, 1.25))  # Out of step with the polls.
                self._fired_at[number] = time.perf_counter()
                self._note("shot", timed(browser.fire, rng.choice(cells)))
            elif browser.watch(SHOT_SECONDS) and (fired := self._fired_at.pop(number ^ 1, None)):
                self._note("friend's shot", 1000 * (time.perf_counter() - fired))
        browser.stop_watching()


def crowd(folder, options):
    """Times the shots of many players, once all of them have arrived."""
    with running(folder, options.server, workers=options.workers) as (server, port):
        players = Crowd(port, options)
        with ThreadPoolExecutor(options.players) as pool:
            played = pool.map(players.play, range(options.players))
            time.sleep(options.arrival)
            before = cpu_milliseconds(server) / 1000, time.process_time()
            time.sleep(options.seconds)
            after = cpu_milliseconds(server) / 1000, time.process_time()
            memory = megabytes(server), megabytes(server, "Rss")
            list(played)
    cores = [(late - early) / options.seconds for early, late in zip(before, after, strict=True)]
    print(f"{options.players} players; errors: {dict(players.errors) or 'none'}")
    for kind, times in sorted(players.times.items(), reverse=True):
        median, tail = statistics.median(times), percentile(times, 95)
        print(f"{kind}: {len(times)} times, median {median:.0f} ms, 95th percentile {tail:.0f} ms")
    print("cores in use: {:.2f} by the server, {:.2f} by this script".format(*cores))
    print("memory: {:.0f} MB, or {:.0f} MB with shared pages counted again".format(*memory))


def cold_start(folder, options):
    """Times a class of players who each open the home page, press "Play" and fire once."""

    def arrive(number):
        time.sleep(CLASS_SECONDS * number / CLASS_SIZE)
        with Browser(port) as browser:
            return timed(browser.open, "/"), timed(browser.press_start), timed(browser.fire, "A1")

    with (
        running(folder, options.server, workers=options.workers) as (_, port),
        ThreadPoolExecutor(CLASS_SIZE) as pool,
    ):
        waits = zip(*pool.map(arrive, range(CLASS_SIZE)), strict=True)
    for step, times in zip(("home page", "game page", "first shot"), waits, strict=True):
        print(f"{step}: median {statistics.median(times):.0f} ms, longest {max(times):.0f} ms")


def idle(folder, options):
    """Times a new visitor while many idle connections are open."""
    with running(folder, options.server) as (_, port), ExitStack() as stack:
        for _ in range(IDLE_CONNECTIONS):
            stack.enter_context(socket.create_connection(("127.0.0.1", port)))
        browser = stack.enter_context(Browser(port))
        print(f"a newcomer's home page, with its files: {timed(browser.open, '/'):.0f} ms")
        browser.press_start()
        shots = [timed(browser.fire, cell) for cell in browser.open_cells()[:16]]
        print(f"their shots: median {statistics.median(shots):.1f} ms")
