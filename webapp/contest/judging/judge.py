"""Holds the contest: first the servers' checks, and then the players' games."""

import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import mkdtemp

from tqdm import tqdm

from webapp.contest.entrants.confinement import Launcher, Place
from webapp.contest.entrants.entries import Entry
from webapp.contest.judging.score_sheet import (
    BRUTE_FORCE,
    SERVER_PARTS,
    CheckedServer,
    ScoreSheet,
    fill_in,
)
from webapp.contest.plan import Plan
from webapp.contest.runner import run_contest
from webapp.contest.teams.team import Command, Team, server_file_of
from webapp.exercise.conventions import Prompts
from webapp.exercise.server_check.server_under_test import ServerUnderTest
from webapp.exercise.server_check.verdicts import judge_server
from webapp.rules.ruleset import CLASSIC
from webapp.support.processes import StartError, supervised
from webapp.support.terminal import printable

RULES = replace(CLASSIC, name_hits=True)  # The exercise's server names the ship at every hit.
OUR_STRATEGIES = ["admiral", "hunt", BRUTE_FORCE]


@dataclass(frozen=True)
class Judge:
    workspace: Path
    launcher: Launcher
    timeout: float
    jobs: int

    def hold(self, teams: list[Team], seeds: range) -> ScoreSheet:
        plan = Plan(RULES, ["uniform"], OUR_STRATEGIES, [], seeds)  # This checks the limits first.
        servers = self._check_servers([team for team in teams if "server" in team.commands])
        entries = [entry for team in teams if (entry := self._entry(team, servers.get(team.name)))]
        return fill_in(teams, servers, run_contest(replace(plan, entries=entries), self.jobs))

    def _check_servers(self, teams: list[Team]) -> dict[str, CheckedServer]:
        servers = {}
        with supervised(), ThreadPoolExecutor(self.jobs) as threads:
            checked = zip(teams, threads.map(self._check_server, teams), strict=True)
            bar = tqdm(checked, total=len(teams), unit="server", leave=False, disable=None)
            for team, server in bar:
                servers[team.name] = server
                points = sum(verdict.points for verdict in server.verdicts)
                earned = f"its server earns {points} of {sum(SERVER_PARTS.values())}"
                tqdm.write(f"{printable(team.name)}: {earned}", sys.stderr)
        return servers

    def _check_server(self, team: Team) -> CheckedServer:
        command = team.commands["server"]
        words, place = command.words, self._scratch_copy(team, command)
        shown = ["python" if word == sys.executable else word for word in words]
        server = ServerUnderTest(
            shown, lambda flags: self.launcher.start([*words, *flags], place), self.timeout
        )
        try:
            return CheckedServer(list(judge_server(server)), server.prompts)
        except StartError as error:
            return CheckedServer([], None, str(error))

    def _entry(self, team: Team, server: CheckedServer | None) -> Entry | None:
        if bot := team.commands.get("bot"):
            place = self._scratch_copy(team, bot)
            return Entry(team.name, bot.words, place, None, self.timeout, self.launcher)
        if not (player := team.commands.get("player")):
            return None
        return Entry(
            team.name,
            player.words,
            Place(team.folder, player.start),
            server_file_of(team),
            self.timeout,
            self.launcher,
            copies_everything=True,
            prompts=(server and server.prompts) or Prompts(),
        )

    def _scratch_copy(self, team: Team, command: Command) -> Place:
        copy = Path(mkdtemp(dir=self.workspace))
        return Place(shutil.copytree(team.folder, copy, dirs_exist_ok=True), command.start)
