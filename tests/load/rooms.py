"""Measures a room in which everybody plays, with a projector and with watchers."""

import re
import statistics
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Barrier
from urllib.parse import urlsplit

from tests.helpers.servers import cpu_milliseconds, running
from tests.load.browsing import Browser, timed
from tests.load.crowds import SHOT_SECONDS, percentile

RESULT_SECONDS = 5
TOKEN = 'name="csrf_token" value'
POINTS = re.compile(r'data-points="(\d+)".*?<bdi>(.*?)</bdi>', re.DOTALL)


class Room:
    def __init__(self, port, host, options):
        self.port, self.host = port, host
        host.open("/rooms")
        host.open("/rooms", {"csrf_token": host.attribute(TOKEN), "start": ""})
        self.link = urlsplit(host.attribute('id="room-link" href')).path
        self.joined = Barrier(options.room + 1)
        self.ends = time.monotonic() + options.seconds
        self.times, self.errors = defaultdict(list), Counter()
        self.won_at = {}  # By the winner's name and points.

    @property
    def is_running(self):
        return time.monotonic() < self.ends

    def run(self, role, number):
        try:
            with Browser(self.port) as browser:
                role(browser, f"P{number}", Random(number))
        except (AssertionError, OSError) as error:
            self.errors[repr(error)] += 1

    def play(self, browser, name, rng):
        browser.open(self.link)
        browser.press_start(name=name)
        self.joined.wait()
        wins = 0
        while self.is_running:
            if "data-setup" in browser.page:
                time.sleep(rng.uniform(1, 6))
                browser.stop_watching()
                browser.open(browser.url)
                browser.press_start()
            elif cells := browser.open_cells():
                browser.watch(
                    SHOT_SECONDS * rng.uniform(0.25, 0.75)
                )  # Each side has half the time.
                fired = time.perf_counter()
                self.times["shot"].append(timed(browser.fire, rng.choice(cells)))
                if browser.attribute("data-status") == "won":
                    wins += 1
                    self.won_at[name, wins] = fired
            elif onward := browser.attribute('id="next-game" href'):
                browser.fetch_figures()
                time.sleep(RESULT_SECONDS)
                browser.stop_watching()
                browser.open(onward)
            elif "data-room" in browser.page:
                browser.url = browser.attribute("data-live")
                browser.watch(1)
            else:
                browser.watch(1)

    def watch(self, browser, _name, rng):
        """Half of the watchers follow the room's page. The others follow one game after another."""
        follows_room = rng.random() < 0.5
        while self.is_running:
            browser.open(self.link.removesuffix("/join"))
            games = re.findall(r'class="watch" href="([^"]+)"', browser.page)
            if games and not follows_room:
                browser.open(rng.choice(games))
            while self.is_running and (follows_room or " against " in browser.page):
                browser.watch(1)
            browser.stop_watching()
            time.sleep(1)

    def project(self):
        """Times each result from the press of its last shot until the projector shows it."""
        shown_at = {}
        while self.is_running:
            if self.host.watch(1):
                for points, name in POINTS.findall(self.host.page.partition('id="standings"')[2]):
                    shown_at.setdefault((name, int(points)), time.perf_counter())
        for result in self.won_at.keys() & shown_at.keys():
            self.times["result"].append(1000 * (shown_at[result] - self.won_at[result]))


def room(folder, options):
    with (
        running(folder) as (server, port),
        Browser(port) as host,
        ThreadPoolExecutor(options.room + options.watchers) as pool,
    ):
        crowd = Room(port, host, options)
        jobs = [pool.submit(crowd.run, crowd.play, number) for number in range(options.room)]
        crowd.joined.wait()
        fields = {"csrf_token": host.attribute(TOKEN), "begin": ""}
        print(f"Begin: {timed(host.open, host.url, fields):.0f} ms")
        before = cpu_milliseconds(server)
        jobs += [pool.submit(crowd.run, crowd.watch, number) for number in range(options.watchers)]
        crowd.project()
        cores = (cpu_milliseconds(server) - before) / 1000 / options.seconds
        for job in jobs:
            job.result()
    print(f"{options.room} players, {options.watchers} watchers; errors: {dict(crowd.errors)}")
    for kind, times in crowd.times.items():
        median, tail, longest = statistics.median(times), percentile(times, 95), max(times)
        print(f"{kind}: {len(times)} times, median {median:.0f} ms, 95th percentile {tail:.0f} ms")
        print(f"  longest {longest:.0f} ms")
    print(f"cores in use by the server: {cores:.2f}")
