"""Measure strategies against ways of hiding a fleet, all on the same seeded fleets."""

import csv
import os
from argparse import ArgumentParser, Namespace
from bisect import bisect_right
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from webapp.bots.arena import BASELINE, Bout, Standing, play_bouts, standings
from webapp.bots.hiding import HIDERS
from webapp.bots.strategies import STRATEGIES
from webapp.charts import line_chart
from webapp.cli.board_flags import board_size
from webapp.cli.common import CommandError, positive
from webapp.rules.errors import RuleError
from webapp.rules.ruleset import PRESETS

COLUMNS = "{:<10} {:<9} {:>7} {:>14} {:>7} {:>6} {:>15} {:>8} {:>7}"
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
    add("--hider", nargs="+", choices=HIDERS, default=["uniform"], help="how the fleets are hidden")
    add("--games", type=positive, default=200, metavar="N", help="for each pairing (default 200)")
    add("--seed", type=int, default=0, metavar="N", help="the first game's seed (default 0)")
    add("--rules", choices=PRESETS, default="classic", help="a preset (default classic)")
    add("--size", type=board_size, metavar="W,H", help="another board for the preset's fleet")
    add(
        "--jobs", type=positive, default=os.cpu_count() or 1, metavar="N", help="default: all cores"
    )
    add("--csv", type=Path, metavar="FILE", help="write one row for each game")
    add("--svg", type=Path, metavar="FILE", help="write a chart of the first hider's games")


def command(options: Namespace) -> int:
    rules = PRESETS[options.rules]
    if options.size:
        rules = replace(rules, width=options.size[0], height=options.size[1])
    seeds = range(options.seed, options.seed + options.games)
    bouts = [
        Bout(rules, hider, strategy, seed)
        for hider in dict.fromkeys(options.hider)
        for strategy in dict.fromkeys([BASELINE, *options.strategy])
        for seed in seeds
    ]
    try:
        for path in filter(None, (options.csv, options.svg)):
            path.open("a").close()  # Fail now, not after the games.
        results = tqdm(play_bouts(bouts, options.jobs), total=len(bouts), unit="game", disable=None)
        table = standings(list(results))
        _print(table)
        if options.csv:
            _write_csv(options.csv, table, seeds)
        if options.svg:
            options.svg.write_text(_chart(table), "utf-8")
    except RuleError as error:
        raise CommandError(str(error)) from None
    except (FileNotFoundError, PermissionError, IsADirectoryError, NotADirectoryError) as error:
        raise CommandError(f"cannot write {error.filename}: {error.strerror}") from None
    return 0


def _print(table: list[Standing]) -> None:
    print(COLUMNS.format(*HEADINGS))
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
            )
        )


def _write_csv(path: Path, table: list[Standing], seeds: range) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(("hider", "strategy", "seed", "shots"))
        for row in table:
            writer.writerows(
                (row.hider, row.strategy, *game) for game in zip(seeds, row.shots, strict=True)
            )


def _chart(table: list[Standing]) -> str:
    hider = table[0].hider
    lines = []
    for row in table:
        if row.hider == hider:
            shots = sorted(row.shots)
            limits = range(shots[0] - 1, shots[-1] + 1)
            lines.append(
                (row.strategy, [(n, 100 * bisect_right(shots, n) / len(shots)) for n in limits])
            )
    title = f"Games won within each number of shots, against {hider} fleets"
    return line_chart(
        title, lines, f"Shots, against {hider} fleets", "Games won by then (%)", paper=True
    )
