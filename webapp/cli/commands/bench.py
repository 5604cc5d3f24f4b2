"""Measure our strategies, and anyone's bots, all on the same seeded fleets."""

import os
import sys
from argparse import ArgumentParser, Namespace
from concurrent.futures import BrokenExecutor
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from webapp.bots.hiding.hiders import HIDERS
from webapp.bots.shooting.strategies import STRATEGIES
from webapp.cli.arguments import positive
from webapp.contest import results
from webapp.contest.entrants.entries import add_entry_flags, read_entries
from webapp.contest.entrants.relayed import check_playable
from webapp.contest.fleet_folder import MAX_FLEETS, read_fleets
from webapp.contest.plan import Contest, Plan, hold
from webapp.contest.report import report
from webapp.contest.standings import BASELINE
from webapp.exercise.board_flags import board_size
from webapp.rules.cells import Layout
from webapp.rules.errors import RuleError
from webapp.rules.ruleset import MAX_LETTERED_SIDE, PRESETS
from webapp.support.errors import CommandError
from webapp.support.output_files import check_writable, write_file, writing
from webapp.support.terminal import printable

GAMES = 200
# Every game's score is kept in memory, and the whole of a match while it is played.
MAX_GAMES, MAX_MATCH = 10_000_000, MAX_FLEETS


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
    add("--names", choices=("hit", "sunk"), default="sunk", help="when an answer names the ship")
    add(
        "--jobs", type=positive, default=os.cpu_count() or 1, metavar="N", help="default: all cores"
    )
    add("--csv", type=Path, metavar="FILE", help="write one row for each game")
    add("--svg", type=Path, metavar="FILE", help="write a chart of the first hider's games")
    add("--chart", choices=("wins", "match"), default="wins", help="match: shots game by game")
    add("--report", type=Path, metavar="FILE.html", help="write a page to show a room")
    add_entry_flags(parser)


def command(options: Namespace) -> int:
    plan = _plan(options)
    _check(plan, options)
    for path in filter(None, (options.csv, options.svg, options.report)):
        check_writable(path)
    contest = _hold(plan, options.jobs)
    print(*map(printable, results.lines(contest)), sep="\n", flush=True)
    if 1 < plan.block >= len(plan.seeds):
        print(f"A standard error needs more than {plan.block} games in all.", file=sys.stderr)
    if options.csv:
        with writing(options.csv), options.csv.open("w", newline="", encoding="utf-8") as file:
            results.write_csv(contest, file)
    if options.svg:
        draw = results.match_chart if options.chart == "match" else results.wins_chart
        write_file(options.svg, draw(contest, plan.hiders[0]).encode())
    if options.report:
        write_file(options.report, report(contest).encode())
    return 0


def _plan(options: Namespace) -> Plan:
    rules, given = replace(PRESETS[options.rules], name_hits=options.names == "hit"), list[Layout]()
    if options.fleets:
        if options.hider or options.size:
            raise CommandError(
                "--fleets gives the board and the fleets: leave out --hider and --size"
            )
        rules, given = read_fleets(options.fleets, rules)
    elif options.size:
        rules = replace(rules, width=options.size[0], height=options.size[1])
    games = options.games or len(given) * options.repeat or GAMES
    return Plan(
        rules=rules,
        hiders=["fleets"] if given else list(dict.fromkeys(options.hider or ["uniform"])),
        strategies=list(dict.fromkeys([BASELINE, *options.strategy])),
        entries=read_entries(options),
        seeds=range(options.seed, options.seed + games),
        match=options.match,
        repeat=options.repeat,
        fleets=given,
        expects_people=options.expect == "people",
    )


def _check(plan: Plan, options: Namespace) -> None:
    if options.chart == "match" and not (options.svg and plan.match > 1):
        raise CommandError("--chart match needs --svg FILE, and a --match of 2 or more")
    if len(plan.seeds) > MAX_GAMES:
        raise CommandError(f"the limit is {MAX_GAMES:,} --games for each pairing")
    if min(plan.match, len(plan.seeds)) > MAX_MATCH:
        raise CommandError(f"the limit is {MAX_MATCH:,} games in a --match")
    if options.report and max(plan.rules.width, plan.rules.height) > MAX_LETTERED_SIDE:
        raise CommandError(f"--report reviews boards of up to {MAX_LETTERED_SIDE} a side")
    if plan.entries and plan.rules.salvo:
        raise CommandError(
            "a --bot hears each answer before its next shot, so it cannot play salvo"
        )
    for entry in plan.entries:
        if entry.starts_a_server:
            check_playable(plan.rules, entry)
        if options.fleets and options.fleets.resolve().is_relative_to(entry.folder):
            warning = f"Warning: the fleets lie in the folder where {entry.name} runs."
            print(warning, file=sys.stderr)


def _hold(plan: Plan, jobs: int) -> Contest:
    games = len(plan.seeds) * len(plan.hiders) * len(plan.names)
    try:
        with tqdm(total=games, unit="game", disable=None) as bar:
            return hold(plan, jobs, bar.update)
    except RuleError as error:
        raise CommandError(str(error)) from None
    except BrokenExecutor:
        message = "a worker was killed, perhaps for want of memory; try fewer --jobs"
        raise CommandError(message, status=1) from None
