"""Measures the gain from choosing a salvo's cells together, against taking the five best cells.

python -m tests.bots.five_best GAMES FIRST_SEED
"""

import sys
from dataclasses import replace

from webapp.bots.odds.arrays import best_first
from webapp.bots.odds.atlas import atlas_for
from webapp.bots.opponents.inference import average_over_habits
from webapp.bots.shooting import admiral
from webapp.bots.shooting.strategies import STRATEGIES
from webapp.contest.arena import GamePlan, MatchPlan, play_match
from webapp.contest.standings import mean_of
from webapp.rules.ruleset import SALVO, Turn


def five_best(view, rng, budget):
    """Fires at the cells with the admiral's best scores for a single shot."""
    view, atlas = replace(view, rules=replace(view.rules, turn=Turn.SINGLE)), atlas_for(view.rules)
    if chances := average_over_habits(view, atlas, budget):
        chase_scores = admiral._chase_scores(view, chances, aimed=0)
        scores = chase_scores + admiral._hunt_scores(view, atlas, chances, aimed=0)
    else:
        scores = admiral._rough_scores(view, admiral.STRANGER, aimed=0)
    return best_first(atlas.grid, scores, view.worth_firing, rng)


def volleys(name, seeds):
    bouts = (MatchPlan(SALVO, "uniform", name, [GamePlan(seed, seed)]) for seed in seeds)
    return [len(play_match(bout).games[0].view.volleys) for bout in bouts]


def main(games, first):
    STRATEGIES["five best"] = five_best
    seeds = range(first, first + games)
    ours = volleys("admiral", seeds)
    print(f"admiral {mean_of(ours)}")
    for name in ("five best", "density"):
        theirs = volleys(name, seeds)
        gaps = [other - own for own, other in zip(ours, theirs, strict=True)]
        print(f"{name} {mean_of(theirs)}, more than the admiral by {mean_of(gaps)}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
