"""Formats a contest's results as a table, a CSV file and charts."""

import csv
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import fmean, median
from typing import NamedTuple, TextIO

from webapp.contest.entrants.advice import with_advice
from webapp.contest.entrants.program_player import not_a_shot
from webapp.contest.runner import Contest
from webapp.contest.standings import BASELINE, Standing, mean_of, ranked
from webapp.course.uploads.spreadsheet import escape_formula
from webapp.exercise.conventions import passes_if
from webapp.support.charts import line_chart
from webapp.support.wording import counted

COLUMNS = "{:<{hiders}} {:<{names}} {:>7} {:>14} {:>7} {:>6} {:>15} {:>8} {:>7}"
HEADINGS = (
    *("hider", "strategy", "games", "mean", "median", "worst"),
    *(f"vs {BASELINE}", "ms/move", "p99 ms"),
)


class Row(NamedTuple):
    place: int | None  # None for an entry that was given up, and for our strategies beside entries.
    rank: str  # The place as it is shown, such as "1", "2=" or "-".
    standing: Standing
    failure: str


def rows(contest: Contest, hider: str) -> list[Row]:
    """Returns the rows of one hider's table, with the best player first."""
    standings, given_up, places = contest.standings[hider], contest.given_up, dict[str, int]()
    rivals = [entry.name for entry in contest.plan.entries] or contest.plan.strategies
    for group in ranked(standings[name] for name in rivals if name not in given_up):
        places |= dict.fromkeys((each.name for each in group), len(places) + 1)
    sharing, table = Counter(places.values()), []
    for name, standing in standings.items():
        place = places.get(name)
        rank = f"{place}{'=' if sharing[place] > 1 else ''}" if place else "-"
        failure = f"could not be run: {with_advice(given_up[name])}" if name in given_up else ""
        table.append(Row(place, rank, standing, failure))
    return sorted(table, key=lambda row: (bool(row.failure), sum(row.standing.scores)))


def _figures(standings: dict[str, Standing], name: str) -> tuple[str, ...]:
    standing, scores = standings[name], standings[name].scores
    gap = ""
    if name != BASELINE:
        gap = "{:+.2f} ± {:.2f}".format(*standing.against(standings[BASELINE]))
    shots = (str(standing.mean), f"{median(scores):g}", str(max(scores)))
    times = (f"{ms:.2f}" if ms >= 0 else "" for ms in (standing.move_ms, standing.move_ms_p99))
    return (str(len(scores)), *shots, gap, *times)


def notes(contest: Contest, table: list[Row]) -> Iterator[str]:
    """Yields the notes under one hider's table."""
    standings = [row.standing for row in table if row.place]
    for above, below in pairwise(standings):
        if below.ties_with(above):
            gap = f"{below.against(above)} apart, which is within two errors"
            yield f"Too close to call: {above.name} and {below.name} are {gap}."
    for standing in standings:
        yield from remarks_on(contest, standing, standing.name)


def remarks_on(contest: Contest, standing: Standing, name: str) -> Iterator[str]:
    """Yields a sentence for each of a player's slips, forfeits and kinds of wasted move."""
    player = contest.players.get(standing.name)
    if player and (slips := player.entry.convention.slips):
        yield f"{name} {passes_if(slips)}."
    for cause, times in Counter(standing.forfeits.values()).most_common(3):
        yield f"{name} forfeited {counted(times, 'game')}: {cause}"
    if standing.wasted:
        yield f"{name} spent {counted(standing.wasted, 'move')} on repeated or illegal shots."
    if player and player.first_unreadable:
        yield f"{name}: {not_a_shot(player.first_unreadable)}."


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
        for _, rank, standing, failure in table:
            figures = _figures(contest.standings[standing.hider], standing.name)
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
