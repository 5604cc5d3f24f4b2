"""Measures a server with many clients: steady play, a cold start and idle connections."""

import socket
import statistics
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from queue import SimpleQueue
from random import Random

from tests.helpers.servers import cpu_milliseconds, peak_megabytes, running
from tests.load.browsing import LEVELS, NETWORK_ERRORS, Browser, timed

SHOT_SECONDS = 2
POLL_SECONDS = 1
FRIENDS_IN_TEN = 2
CLASS_SIZE, CLASS_SECONDS = 40, 2
IDLE_CONNECTIONS = 1200


def percentile(times, percent):
    return statistics.quantiles(times, n=100)[percent - 1]


def against_the_computer(browser, level, rng, times):
    """Plays games against the computer. Yields the seconds to wait before each step."""
    while True:
        browser.start(level)
        while cells := browser.open_cells():
            yield SHOT_SECONDS
            times.append(timed(browser.fire, rng.choice(cells)))
        browser.fetch_figures()


def against_a_friend(browser, invitations, is_host, rng, times):
    """Plays games against another browser. Yields the seconds to wait before each step."""
    while True:
        if is_host:
            invitations.put(browser.invite())
        else:
            while invitations.empty():
                yield POLL_SECONDS
            browser.open(invitations.get())
            browser.press_start()
        while browser.attribute("data-status") not in ("won", "lost"):
            cells = browser.open_cells()
            for _ in range(SHOT_SECONDS // POLL_SECONDS if cells else 1):
                yield POLL_SECONDS
                browser.poll()
            if cells:
                times.append(timed(browser.fire, rng.choice(cells)))
        browser.fetch_figures()


def crowd(folder, options):
    """Times the shots of many players.

    The players arrive over the length of one game, so that their games do not all end together.
    Timing starts when all of them have arrived.
    """
    errors, invitations = Counter(), [SimpleQueue() for _ in range(options.players)]

    def play(number):
        rng, times = Random(number), []
        with Browser(port) as browser:
            if number % 10 < FRIENDS_IN_TEN:
                is_host = number % 2 == 0
                steps = against_a_friend(browser, invitations[number // 2], is_host, rng, times)
            else:
                steps = against_the_computer(browser, LEVELS[number % 4], rng, times)
            due = begun + options.arrival * rng.random()
            try:
                while due < arrived + options.seconds:
                    time.sleep(max(0, due - time.monotonic()))
                    pause = next(steps)
                    if due < arrived:
                        times.clear()
                    due = max(due + pause, time.monotonic())
            except (AssertionError, *NETWORK_ERRORS) as error:
                errors[repr(error)] += 1
        return times

    with running(folder, options.server, workers=options.workers) as (server, port):
        begun = time.monotonic()
        arrived = begun + options.arrival
        with ThreadPoolExecutor(options.players) as pool:
            batches = pool.map(play, range(options.players))
            time.sleep(options.arrival)
            before = cpu_milliseconds(server) / 1000, time.process_time()
            times = [each for batch in batches for each in batch]
        after = cpu_milliseconds(server) / 1000, time.process_time()
        server_cores = (after[0] - before[0]) / options.seconds
        script_cores = (after[1] - before[1]) / options.seconds
        print(f"cores in use: {server_cores:.2f} by the server, {script_cores:.2f} by this script")
        print(
            f"{len(times) / options.seconds:.0f} shots a second; errors: {dict(errors) or 'none'}"
        )
        median = statistics.median(times)
        print(f"median {median:.1f} ms, 95th percentile {percentile(times, 95):.1f} ms")
        print(f"largest server process: {peak_megabytes(server):.0f} MB")


def cold_start(folder, options):
    """Times a class of players who each open the home page, press "Play now" and fire once."""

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
