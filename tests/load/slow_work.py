"""Measures reviews: what they cost, and how long another player's shot waits while they run."""

import re
import shutil
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Barrier

from tests.helpers.servers import cpu_milliseconds, running
from tests.helpers.site import stored_fleet
from tests.load.browsing import LEVELS, Browser, timed

ENDING_GAMES, LARGE_REVIEWS, ACCURACY_GAMES, BYSTANDERS = 30, 4, 60, 4


def _play_out(browser, rng):
    while cells := browser.open_cells():
        browser.fire(rng.choice(cells))


def _near_its_end(port, folder, number):
    """Returns a player who has missed 20 times and will win with the next shot, and that shot."""
    browser, rng = Browser(port), Random(number)
    while not browser.open_cells():  # The computer may win first.
        browser.start(LEVELS[number % 4])
        last, *ships = stored_fleet(folder, browser.url)
        water = [cell for cell in browser.open_cells() if cell not in (last, *ships)]
        for cell in rng.sample(ships + rng.sample(water, 20), len(ships) + 20):
            if browser.open_cells():
                browser.fire(cell)
    return browser, last


def _win_and_see_accuracy(player):
    browser, last = player
    browser.fire(last)
    browser.fetch_figures()


def _large_game(port, number):
    browser = Browser(port)
    browser.open("/new")
    browser.press_start(mode="solo", width=26, height=26)
    _play_out(browser, Random(number))
    return browser


def bystander(folder, options):
    with running(folder, options.server) as (_, port):
        ending = [_near_its_end(port, folder, number) for number in range(ENDING_GAMES)]
        _watch(port, f"{ENDING_GAMES} games end", ending, _win_and_see_accuracy)
        large = [_large_game(port, number) for number in range(LARGE_REVIEWS)]
        _watch(port, f"{LARGE_REVIEWS} reviews of 26×26", large, Browser.open_review)


def _watch(port, name, players, action):
    """Runs the action for all the players at once, while others fire five shots a second."""
    together = Barrier(len(players) + BYSTANDERS)

    def act(player):
        together.wait()
        return timed(action, player)

    def stand_by(number):
        with Browser(port) as browser:
            browser.start("medium")
            together.wait()
            time.sleep(0.05 * number)
            times = []
            while not (times and all(each.done() for each in acting)):
                if not browser.open_cells():
                    browser.start("medium")
                times.append(timed(browser.fire, browser.open_cells()[0]))
                time.sleep(0.2)
            return max(times)

    with ThreadPoolExecutor(together.parties) as pool:
        acting = [pool.submit(act, player) for player in players]
        slowest = max(pool.map(stand_by, range(BYSTANDERS)))
        last = max(each.result() for each in acting)
    print(f"{name}: a bystander's slowest shot took {slowest:.0f} ms; all done in {last:.0f} ms")


def accuracy(folder, options):
    """Works out the accuracy of the same games in both releases. The older one plays them."""
    with running(folder / "played", options.beside or "serve") as (_, port):
        players = [Browser(port) for _ in range(ACCURACY_GAMES)]
        for number, player in enumerate(players):
            player.start(LEVELS[number % 4])
            _play_out(player, Random(number))
    figures = []
    for number, kind in enumerate(filter(None, (options.beside, "serve"))):
        copy = shutil.copytree(folder / "played", folder / str(number))
        with running(copy, kind) as (server, port):
            back = [Browser(port, player.cookies) for player in players]
            for browser, player in zip(back, players, strict=True):
                browser.open(player.url)
            # The second time, the accuracy is stored, so only the page itself costs anything.
            first, second = (_cpu_for_figures(server, back) for _ in range(2))
            print(
                f"{kind}: {first - second:.1f} ms of CPU for a game, and {second:.1f} for its page"
            )
            pages = [browser.open_review() for browser in back]
        figures.append([float(re.search(r'data-accuracy="([\d.]+)', page)[1]) for page in pages])
    gaps = [abs(old - new) for old, new in zip(figures[0], figures[-1], strict=True)]
    print(f"difference in points: mean {statistics.fmean(gaps):.2f}, largest {max(gaps):.2f}")


def _cpu_for_figures(server, browsers):
    before = None
    while before != (before := cpu_milliseconds(server)):  # A helper may still be starting.
        time.sleep(0.5)
    for browser in browsers:
        browser.fetch_figures()
    return (cpu_milliseconds(server) - before) / len(browsers)
