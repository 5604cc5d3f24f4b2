"""Measure strategies against ways of hiding a fleet, all on the same seeded fleets."""

import csv
import os
import sys
from argparse import ArgumentParser, Namespace
from bisect import bisect_right
from dataclasses import replace
from math import lcm
from pathlib import Path
from statistics import fmean

from tqdm import tqdm

from webapp.bots.arena import Bout, Deal, play_bouts
from webapp.bots.hiding import HIDERS
from webapp.bots.standings import BASELINE, Standing, standings
from webapp.bots.strategies import STRATEGIES
from webapp.charts import line_chart
from webapp.cli.board_flags import board_size
from webapp.cli.common import CommandError, positive
from webapp.cli.fleet_folder import read_fleets
from webapp.rules.cells import Layout
from webapp.rules.errors import RuleError
from webapp.rules.ruleset import PRESETS, Rules

GAMES = 200
COLUMNS = "{:<{width}} {:<9} {:>7} {:>14} {:>7} {:>6} {:>15} {:>8} {:>7}"
HEADINGS = (
    "hider",
    "strategy",
    "games",
    "mean",
    "median",
    "worst",
    f"vs {BASELINE}",
    "ms/move",
    "p99 ms",
)


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--strategy",
        nargs="+",
        choices=STRATEGIES,
        default=["admiral"],
        help=f"{BASELINE} always plays too, as the baseline",
    )
    add("--hider", nargs="+", choices=HIDERS, help="how the fleets are hidden (default uniform)")
    add("--fleets", type=Path, metavar="FOLDER", help="game files in name order, for a hider")
    add("--repeat", type=positive, default=1, metavar="N", help="play each fleet N games running")
    add("--match", type=positive, default=1, metavar="N", help="both remember for N of the games")
    add(
        "--expect",
        choices=("random", "people"),
        default="random",
        help="by the admiral at first (default random); people needs the classic fleet",
    )
    add(
        "--games",
        type=positive,
        metavar="N",
        help=f"in all for each pairing (default {GAMES}, or all of --fleets)",
    )
    add("--seed", type=int, default=0, metavar="N", help="the first game's seed (default 0)")
    add("--rules", choices=PRESETS, default="classic", help="a preset (default classic)")
    add("--size", type=board_size, metavar="W,H", help="another board for the preset's fleet")
    add(
        "--jobs", type=positive, default=os.cpu_count() or 1, metavar="N", help="default: all cores"
    )
    add("--csv", type=Path, metavar="FILE", help="write one row for each game")
    add("--svg", type=Path, metavar="FILE", help="write a chart of the first hider's games")
    add("--chart", choices=("wins", "match"), default="wins", help="match: shots game by game")


def command(options: Namespace) -> int:
    if options.chart == "match" and not (options.svg and options.match > 1):
        raise CommandError("--chart match needs --svg FILE, and a --match of 2 or more")
    rules, hiders, deals = _fleets(options)
    block = lcm(options.match, options.repeat)  # Games this far apart are independent.
    matches = [
        deals[start : start + options.match] for start in range(0, len(deals), options.match)
    ]
    bouts = [
        Bout(rules, hider, strategy, match, options.expect == "people")
        for hider in hiders
        for strategy in dict.fromkeys([BASELINE, *options.strategy])
        for match in matches
    ]
    try:
        for path in filter(None, (options.csv, options.svg)):
            path.open("a").close()  # Fail now, not after the games.
        unit = "game" if options.match == 1 else "match"
        results = tqdm(play_bouts(bouts, options.jobs), total=len(bouts), unit=unit, disable=None)
        table = standings(list(results), block)
        _print(table)
        if 1 < block >= len(deals):
            print(f"A standard error needs more than {block} games in all.", file=sys.stderr)
        if options.csv:
            _write_csv(options.csv, table, [deal.seed for deal in deals])
        if options.svg:
            rows = [row for row in table if row.hider == hiders[0]]
            chart = _by_game(rows, options.match) if options.chart == "match" else _wins(rows)
            options.svg.write_text(chart, "utf-8")
    except RuleError as error:
        raise CommandError(str(error)) from None
    except (FileNotFoundError, PermissionError, IsADirectoryError, NotADirectoryError) as error:
        raise CommandError(f"cannot write {error.filename}: {error.strerror}") from None
    return 0


def _fleets(options: Namespace) -> tuple[Rules, list[str], list[Deal]]:
    rules, repeat, given = PRESETS[options.rules], options.repeat, list[Layout]()
    if options.fleets:
        if options.hider or options.size:
            raise CommandError(
                "--fleets gives the board and the fleets: leave out --hider and --size"
            )
        rules, given = read_fleets(options.fleets, rules)
    elif options.size:
        rules = replace(rules, width=options.size[0], height=options.size[1])
    deals = []
    for game in range(options.games or len(given) * repeat or GAMES):
        fleet = given[game // repeat % len(given)] if given else None
        deals.append(Deal(options.seed + game, options.seed + game - game % repeat, fleet))
    return rules, ["fleets"] if given else list(dict.fromkeys(options.hider or ["uniform"])), deals


def _print(table: list[Standing]) -> None:
    width = max(10, *(len(row.hider) for row in table))
    print(COLUMNS.format(*HEADINGS, width=width))
    for row in table:
        difference = "{:+.2f} ± {:.2f}".format(*row.against_baseline)
        print(
            COLUMNS.format(
                row.hider,
                row.strategy,
                len(row.shots),
                "{:.2f} ± {:.2f}".format(*row.mean),
                f"{row.median:g}",
                max(row.shots),
                "" if row.strategy == BASELINE else difference,
                f"{row.move_ms:.2f}",
                f"{row.move_ms_p99:.2f}",
                width=width,
            )
        )


def _write_csv(path: Path, table: list[Standing], seeds: list[int]) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(("hider", "strategy", "seed", "shots"))
        for row in table:
            writer.writerows(
                (row.hider, row.strategy, *game) for game in zip(seeds, row.shots, strict=True)
            )


def _wins(rows: list[Standing]) -> str:
    hider, lines = rows[0].hider, []
    for row in rows:
        shots = sorted(row.shots)
        limits = range(shots[0] - 1, shots[-1] + 1)
        lines.append(
            (row.strategy, [(n, 100 * bisect_right(shots, n) / len(shots)) for n in limits])
        )
    title = f"Games won within each number of shots, against {hider} fleets"
    return line_chart(
        title, lines, f"Shots, against {hider} fleets", "Games won by then (%)", paper=True
    )


def _by_game(rows: list[Standing], match: int) -> str:
    hider, games = rows[0].hider, range(min(match, len(rows[0].shots)))
    lines = [(row.strategy, [(n + 1, fmean(row.shots[n::match])) for n in games]) for row in rows]
    title = f"Mean shots in each game of a match, against {hider} fleets"
    return line_chart(
        title, lines, f"Game of the match, against {hider} fleets", "Mean shots", paper=True
    )
