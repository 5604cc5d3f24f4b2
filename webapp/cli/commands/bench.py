"""Measure our strategies, and your own bots, all on the same seeded fleets."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import replace
from pathlib import Path

from webapp.bots.hiding.hiders import HIDERS
from webapp.bots.shooting.strategies import STRATEGIES
from webapp.cli.arguments import add_jobs, add_timeout, positive
from webapp.contest import results
from webapp.contest.entrants.entries import SERVER, make_entries
from webapp.contest.fleet_folder import read_fleets
from webapp.contest.plan import Plan
from webapp.contest.report import report
from webapp.contest.runner import run_contest
from webapp.contest.standings import BASELINE
from webapp.exercise.board_flags import board_size
from webapp.rules.cells import Layout
from webapp.rules.ruleset import MAX_LETTERED_SIDE, PRESETS
from webapp.support.errors import CommandError
from webapp.support.output_files import check_writable, write_file, writing
from webapp.support.terminal import printable

DEFAULT_GAMES = 200
MAX_NAME = 40


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    about = f"{BASELINE} always plays too, as the baseline"
    add("--strategy", nargs="+", choices=STRATEGIES, default=["admiral"], help=about)
    add("--hider", nargs="+", choices=HIDERS, help="how the fleets are hidden (default uniform)")
    add("--fleets", type=Path, metavar="FOLDER", help="game files in name order, for a hider")
    add("--repeat", type=positive, default=1, metavar="N", help="play each fleet N games running")
    add("--match", type=positive, default=1, metavar="N", help="both remember for N of the games")
    about = "by the admiral at first (default random); people needs the classic fleet"
    add("--expect", choices=("random", "people"), default="random", help=about)
    about = f"in all for each pairing (default {DEFAULT_GAMES}, or all of --fleets)"
    add("--games", type=positive, metavar="N", help=about)
    add("--seed", type=int, default=0, metavar="N", help="the first game's seed (default 0)")
    add("--rules", choices=PRESETS, default="classic", help="a preset (default classic)")
    add("--size", type=board_size, metavar="W,H", help="another board for the preset's fleet")
    about = "when an answer names the ship (default sunk, or hit if an entry starts a server)"
    add("--names", choices=("hit", "sunk"), help=about)
    add_jobs(add)
    add("--csv", type=Path, metavar="FILE", help="write one row for each game")
    add("--svg", type=Path, metavar="FILE", help="write a chart of the first hider's games")
    add("--chart", choices=("wins", "match"), default="wins", help="match: shots game by game")
    add("--report", type=Path, metavar="FILE.html", help="write a page to show a room")

    about = "This is no sandbox: for other people's code, use `contest`. See docs/contest.md."
    add = parser.add_argument_group("your own bots", about).add_argument
    for flag, value, kind, meaning in (
        ("--bot", "NAME=COMMAND", _pair, f"enter a program; {SERVER} is a server for it to start"),
        ("--bot-folder", "NAME=FOLDER", _pair, "that entry runs in this folder"),
        ("--bot-zero-based", "NAME", str.strip, "that entry counts from 0 (usually found unaided)"),
        ("--bot-server", "NAME", str.strip, "that entry starts battleserver.py by that name"),
    ):
        add(flag, action="append", default=[], type=kind, metavar=value, help=meaning)
    add_timeout(add, "a move")


def _pair(text: str) -> tuple[str, str]:
    """Splits NAME=VALUE."""
    name, equals, value = text.partition("=")
    name = name.strip()
    if not (name and equals):
        raise ArgumentTypeError(f"{text!r} must begin with the entry's name and =")
    if len(name) > MAX_NAME or not name.isprintable():
        raise ArgumentTypeError(f"a name is up to {MAX_NAME} printable characters, unlike {name!r}")
    return name, value


def command(options: Namespace) -> int:
    plan = _plan(options)
    _check_flags(plan, options)
    for path in filter(None, (options.csv, options.svg, options.report)):
        check_writable(path)
    contest = run_contest(plan, options.jobs)
    print(*map(printable, results.lines(contest)), sep="\n", flush=True)
    if plan.block > 1 and plan.block >= len(plan.seeds):
        print(f"A standard error needs more than {plan.block} games in all.", file=sys.stderr)
    if options.csv:
        with writing(options.csv), options.csv.open("w", newline="", encoding="utf-8") as file:
            results.write_csv(contest, file)
    if options.svg:
        draw = results.match_chart if options.chart == "match" else results.wins_chart
        write_file(options.svg, draw(contest, plan.hiders[0]).encode())
    if options.report:
        write_file(options.report, report(contest))
    return 0


def _plan(options: Namespace) -> Plan:
    entries = make_entries(options)
    names = options.names or ("hit" if any(each.starts_a_server for each in entries) else "sunk")
    rules = replace(PRESETS[options.rules], name_hits=names == "hit")
    fleets: list[Layout] = []
    if options.fleets and (options.hider or options.size):
        raise CommandError("--fleets gives the board and the fleets: leave out --hider and --size")
    if options.fleets:
        rules, fleets = read_fleets(options.fleets, rules)
    elif options.size:
        rules = replace(rules, width=options.size[0], height=options.size[1])
    games = options.games or len(fleets) * options.repeat or DEFAULT_GAMES
    return Plan(
        rules,
        hiders=["fleets"] if fleets else list(dict.fromkeys(options.hider or ["uniform"])),
        strategies=list(dict.fromkeys([BASELINE, *options.strategy])),
        entries=entries,
        seeds=range(options.seed, options.seed + games),
        fleets=fleets,
        match=options.match,
        repeat=options.repeat,
        expects_people=options.expect == "people",
    )


def _check_flags(plan: Plan, options: Namespace) -> None:
    if options.chart == "match" and not (options.svg and plan.match > 1):
        raise CommandError("--chart match needs --svg FILE, and a --match of 2 or more")
    if options.report and max(plan.rules.width, plan.rules.height) > MAX_LETTERED_SIDE:
        raise CommandError(f"--report reviews boards of up to {MAX_LETTERED_SIDE} a side")
    for entry in plan.entries:
        if options.fleets and options.fleets.resolve().is_relative_to(entry.place.folder):
            warning = f"Warning: the fleets lie in the folder where {entry.name} runs."
            print(warning, file=sys.stderr)
