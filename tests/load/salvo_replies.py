"""Times the admiral's volleys in salvo games: python -m tests.load.salvo_replies"""

from dataclasses import replace
from random import Random
from statistics import fmean

from tests.helpers.boards import fleet
from tests.load.hard_cases import HARD_CASES
from webapp.bots.opponents.reputation import Reputation
from webapp.bots.players import StrategyPlayer
from webapp.bots.referee import referee
from webapp.rules.errors import RuleError
from webapp.rules.ruleset import SALVO, Rules, Turn
from webapp.rules.search.placing import random_layout


def milliseconds(rules, games):
    """Returns the time of each volley, in ascending order.

    As on the site, the admiral expects a person and remembers that person's fleets.
    """
    admiral, rng = StrategyPlayer("admiral", Reputation(is_person=True)), Random(0)
    played = [referee(admiral, rules, random_layout(rules, rng), rng) for _ in range(games)]
    return sorted(1000 * seconds for game in played for seconds in game.move_seconds)


def main():
    times = milliseconds(SALVO, 300)
    late = sum(time > 20 for time in times)
    print(f"classic: mean {fmean(times):.1f} ms, 99% within {times[len(times) * 99 // 100]:.1f}")
    print(f"classic: {late} of {len(times)} over 20 ms, at most {times[-1]:.1f}")
    for width, height, sizes, options in HARD_CASES:
        rules = Rules(width, height, fleet(*sizes), "no_touch" in options, Turn.SALVO)
        try:
            slowest = milliseconds(replace(rules, name_hits="name_hits" in options), 2)[-1]
        except RuleError:
            continue
        print(f"{width}×{height}, {len(sizes)} ships: at most {slowest:.0f} ms")


if __name__ == "__main__":
    main()
