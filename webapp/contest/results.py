"""Formats a contest's results as a table, a CSV file and charts."""

import csv
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import fmean, median
from typing import NamedTuple, TextIO

from webapp.contest.runner import Contest
from webapp.contest.standings import BASELINE, Standing, mean_of, ranked
from webapp.course.uploads.spreadsheet import escape_formula
from webapp.rules.wording import counted
from webapp.support.charts import line_chart

COLUMNS = "{:<{hiders}} {:<{names}} {:>7} {:>14} {:>7} {:>6} {:>15} {:>8} {:>7}"
HEADINGS = (
    *("hider", "strategy", "games", "mean", "median", "worst"),
    *(f"vs {BASELINE}", "ms/move", "p99 ms"),
)


class Row(NamedTuple):
    rank: str  # Such as "1", "2=" or, for an entry that was given up, "-".
    standing: Standing
    figures: tuple[str, ...]  # The columns from "games" to the end.
    failure: str


def rows(contest: Contest, hider: str) -> list[Row]:
    """Returns the rows of one hider's table, with the best player first."""
    standings, ranks = contest.standings[hider], dict[str, str]()
    for group in ranked(each for each in standings.values() if each.name not in contest.given_up):
        rank = f"{len(ranks) + 1}{'=' if len(group) > 1 else ''}"
        ranks |= {each.name: rank for each in group}
    ranks |= {name: "-" for name in standings if name in contest.given_up}
    failures = {name: f"could not be run: {cause}" for name, cause in contest.given_up.items()}
    return [
        Row(rank, standings[name], _figures(standings, name), failures.get(name, ""))
        for name, rank in ranks.items()
    ]


def _figures(standings: dict[str, Standing], name: str) -> tuple[str, ...]:
    standing, scores = standings[name], standings[name].scores
    gap = ""
    if name != BASELINE:
        gap = "{:+.2f} ± {:.2f}".format(*standing.against(standings[BASELINE]))
    shots = (str(standing.mean), f"{median(scores):g}", str(max(scores)))
    times = (f"{ms:.2f}" if ms >= 0 else "" for ms in (standing.move_ms, standing.move_ms_p99))
    return (str(len(scores)), *shots, gap, *times)


def notes(contest: Contest, table: list[Row]) -> Iterator[str]:
    """Yields the notes under one hider's table: ties, forfeits, wasted moves and advice."""
    plan, ranked_rows = contest.plan, [row for row in table if not row.failure]
    for above, below in pairwise(row.standing for row in ranked_rows):
        if below.ties_with(above):
            gap = f"{below.against(above)} apart, which is within two errors"
            yield f"Too close to call: {above.name} and {below.name} are {gap}."
    for standing in (row.standing for row in ranked_rows):
        for cause, times in Counter(standing.forfeits.values()).most_common(3):
            yield f"{standing.name} forfeited {counted(times, 'game')}: {cause}"
        if standing.wasted:
            moves = counted(standing.wasted, "move")
            yield f"{standing.name} spent {moves} on repeated or illegal shots."
    for entry in plan.entries:
        yield from (f"{entry.name}: {advice}" for advice in sorted(contest.advice[entry.name]))
    if told := [row.standing.name for row in ranked_rows if row.standing.rules != plan.rules]:
        yield (
            f"Told the ship at every hit, as in the exercise: {', '.join(told)}. "
            "--names hit tells everyone."
        )


def lines(contest: Contest) -> Iterator[str]:
    """Yields the text to print. Without entries, the rows are unranked, in the order given."""
    plan, tables = contest.plan, [rows(contest, hider) for hider in contest.plan.hiders]
    widths = {"hiders": max(10, *map(len, plan.hiders)), "names": max(9, *map(len, plan.names))}

    def line(rank: str, cells: tuple[str, ...], forfeits: object, failure: str = "") -> str:
        plain = COLUMNS.format(*cells, **widths)
        return f"{rank:<4} {plain} {forfeits:>8}  {failure}".rstrip() if plan.entries else plain

    def volleys(mean: object) -> str:
        return f" {mean!s:>14}" if plan.rules.salvo else ""

    yield line("rank", HEADINGS, "forfeits") + volleys("volleys")
    for table in tables:
        if not plan.entries:
            table.sort(key=lambda row: plan.names.index(row.standing.name))
        for rank, standing, figures, failure in table:
            cells = (standing.hider, standing.name, *figures)
            length = volleys(mean_of(standing.volleys, plan.block))
            yield line(rank, cells, len(standing.forfeits), failure) + length
    for hider, table in zip(plan.hiders, tables, strict=True):
        if plan.entries and (remarks := list(notes(contest, table))):
            yield from ("", f"Against {hider} fleets:") if len(tables) > 1 else ("",)
            yield from remarks


def write_csv(contest: Contest, file: TextIO) -> None:
    plan = contest.plan
    columns = ["hider", "strategy", "seed", "shots"]
    columns += ["volleys"] * plan.rules.salvo + ["forfeit"] * bool(plan.entries)
    writer = csv.DictWriter(file, columns, extrasaction="ignore")
    writer.writeheader()
    for hider, standings in contest.standings.items():
        for name, each in standings.items():
            for game, seed in enumerate(plan.seeds):
                row = {"hider": hider, "strategy": escape_formula(name), "seed": seed}
                length = {"shots": each.scores[game], "volleys": each.volleys[game]}
                forfeit = escape_formula(each.forfeits.get(game, ""))  # It can quote the bot.
                writer.writerow(row | length | {"forfeit": forfeit})


def _charted(contest: Contest, hider: str) -> list[Standing]:
    return [each for each in contest.standings[hider].values() if each.name not in contest.given_up]


def wins_chart(contest: Contest, hider: str) -> str:
    curves = []
    for standing in _charted(contest, hider):
        scores, forfeits = standing.scores, standing.forfeits
        won = sorted(score for game, score in enumerate(scores) if game not in forfeits)
        limits = range(won[0] - 1, won[-1] + 1) if won else (0,)
        points = [(n, 100 * bisect_right(won, n) / len(scores)) for n in limits]
        curves.append((standing.name, points))
    title = f"Games won within each number of shots, against {hider} fleets"
    x_label = f"Shots, against {hider} fleets"
    return line_chart(title, curves, x_label, "Games won by then (%)", paper=True)


def match_chart(contest: Contest, hider: str) -> str:
    match = contest.plan.match
    games = range(min(match, len(contest.plan.seeds)))
    curves = [
        (standing.name, [(n + 1, fmean(standing.scores[n::match])) for n in games])
        for standing in _charted(contest, hider)
    ]
    title = f"Mean shots in each game of a match, against {hider} fleets"
    x_label = f"Game of the match, against {hider} fleets"
    return line_chart(title, curves, x_label, "Mean shots", paper=True)
