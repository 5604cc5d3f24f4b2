"""Fills in the exercise's score sheet. docs/contest.md explains each part."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from webapp.contest import results
from webapp.contest.entrants.advice import with_advice
from webapp.contest.runner import Contest
from webapp.contest.standings import Standing
from webapp.contest.teams.team import Team
from webapp.exercise.conventions import Prompts, Slip, cost_of, passes_if
from webapp.exercise.server_check.verdicts import CHECKS, Verdict

BRUTE_FORCE = "sweep"
# Blind orders of shots differ by a few percent, so a strategy has to do better than this share.
CLEARLY_BETTER = 0.9
SERVER_PARTS = {
    part: sum(check.worth for check in CHECKS if check.part == part)
    for part in ("manual", "random", "size", "errors", "show", "play")
}
PLAYER_PARTS = {"wins": 8, "smart": 8, "best": 4}
PARTS = SERVER_PARTS | PLAYER_PARTS
JUDGES_PARTS = ("tests", "elegance")


class CheckedServer(NamedTuple):
    verdicts: list[Verdict]
    prompts: Prompts | None  # None if it answered no shot.
    problem: str = ""  # Why it could not be started.


class TeamScore(NamedTuple):
    team: Team
    verdicts: list[Verdict]
    row: results.Row | None  # None if the team has no player.
    points: Counter[str]  # By part.
    remarks: list[str]

    @property
    def ranked(self) -> results.Row | None:
        return self.row if self.row and self.row.place else None

    @property
    def mean_shots(self) -> str:
        if self.ranked:
            return self.ranked.standing.mean.brief
        return "could not be run" if self.row else "no player"


class ScoreSheet(NamedTuple):
    teams: list[TeamScore]  # The best player comes first.
    ours: list[Standing]
    notes: list[str]
    games: int


def fill_in(teams: list[Team], servers: dict[str, CheckedServer], contest: Contest) -> ScoreSheet:
    plan, scores = contest.plan, []
    table = results.rows(contest, *plan.hiders) if plan.entries else []
    rows, standings = {row.standing.name: row for row in table}, contest.standings[plan.hiders[0]]
    for team in teams:
        server, row = servers.get(team.name), rows.get(team.name)
        verdicts, points = server.verdicts if server else [], Counter[str]()
        for verdict in verdicts:
            points[verdict.check.part] += verdict.points
        remarks = list(_remarks(team, server, row))
        if row and row.place:
            remarks += results.remarks_on(contest, row.standing, "Its player")
        if row:
            paid = {slip for verdict in verdicts for slip in verdict.charged}
            slips = set(contest.players[team.name].entry.convention.slips) - paid
            points.update(_player_points(row, standings[BRUTE_FORCE], slips))
        scores.append(TeamScore(team, verdicts, row, points, remarks))
    scores.sort(key=_order)
    ours = [standings[name] for name in plan.strategies]
    return ScoreSheet(scores, ours, list(_notes(scores)), len(plan.seeds))


def _notes(scores: list[TeamScore]) -> Iterator[str]:
    if any(score.ranked and score.ranked.rank.endswith("=") for score in scores):
        yield "= marks players that are too close to call. More --games may separate them."
    # The ranks are the players' alone, so another team may lead on points.
    if most := max(score.points.total() for score in scores):
        leaders = ", ".join(score.team.name for score in scores if score.points.total() == most)
        yield f"The most points, {most}, go to: {leaders}."


def _order(score: TeamScore) -> tuple[bool, int]:
    row = score.ranked
    return not row, sum(row.standing.scores) if row else -score.points.total()


def _player_points(row: results.Row, brute_force: Standing, slips: set[Slip]) -> dict[str, int]:
    standing, games = row.standing, len(row.standing.scores)
    wins = PLAYER_PARTS["wins"] * (games - len(standing.forfeits)) // games
    is_better = standing.mean.value <= CLEARLY_BETTER * brute_force.mean.value
    return {
        "wins": max(0, wins - cost_of(slips)),
        "smart": PLAYER_PARTS["smart"] * (is_better and not standing.ties_with(brute_force)),
        "best": PLAYER_PARTS["best"] * (row.place == 1),
    }


def _remarks(team: Team, server: CheckedServer | None, row: results.Row | None) -> Iterator[str]:
    yield from team.problems
    if server:
        yield from _server_remarks(server)
    if row and row.failure:
        yield f"Its player {row.failure}"


def _server_remarks(server: CheckedServer) -> Iterator[str]:
    failures = {each.check.name: each.failure for each in server.verdicts if each.failure}
    if len(failures) == len(server.verdicts):
        cause = server.problem or "it passes no check; it last said: {}".format(
            " ".join(next(iter(failures.values())).got.splitlines()[-2:]) or "nothing"
        )
        yield f"Its server could not be run: {with_advice(cause)}"
        return
    for verdict in server.verdicts:
        if verdict.slips and not verdict.failure:
            yield f"Its server's “{verdict.check.name}” {passes_if(verdict.slips)}."
        elif verdict.charged:
            yield f"Its server was tried as if {', and as if '.join(verdict.charged)}."
    if failures:
        yield "Its server fails {}.".format(", ".join(f"“{name}”" for name in failures))
