"""Writes the page for the room: the podium, a replay and the score sheet."""

from typing import NamedTuple

from webapp.bots.referee import PlayedGame
from webapp.contest.judging import score_sheet
from webapp.contest.judging.score_sheet import ScoreSheet
from webapp.contest.standings import Standing
from webapp.rules.cells import Cell
from webapp.support.reports import render_report
from webapp.support.wording import counted


class Square(NamedTuple):
    """The numbers are those of shots, counted from 1."""

    fired_at: int | None
    sunk_at: int | None  # None for water.


class Replay(NamedTuple):
    name: str
    rows: list[list[Square]]
    shots: int
    wasted: int  # Repeated and illegal shots, which the replay leaves out.


def report(sheet: ScoreSheet, seed: int) -> bytes:
    ranked = [score.ranked.standing for score in sheet.teams if score.ranked]
    return render_report(
        "contest.html",
        sheet=sheet,
        seed=seed,
        replays=_replays(*[*ranked, *sheet.ours][:2]) if ranked else [],
        server_parts=score_sheet.SERVER_PARTS,
        player_parts=score_sheet.PLAYER_PARTS,
        judges_parts=score_sheet.JUDGES_PARTS,
        counted=counted,
    )


def _replays(first: Standing, second: Standing) -> list[Replay]:
    """Chooses a fleet that both sank, on which their scores were nearest to their means."""
    pairs = [
        (one, other)
        for one in first.first_games
        for other in second.first_games
        if one.fleet == other.fleet and not (one.forfeit or other.forfeit)
    ]
    if not pairs:
        return []
    means = first.mean.value, second.mean.value
    one, other = min(
        pairs, key=lambda pair: abs(pair[0].score - means[0]) + abs(pair[1].score - means[1])
    )
    return [_replay(first.name, one), _replay(second.name, other)]


def _replay(name: str, game: PlayedGame) -> Replay:
    rules = game.view.rules
    fired = {shot.cell: number for number, shot in enumerate(game.view.shots, 1)}
    sunk = {
        cell: max(map(fired.__getitem__, ship.cells)) for ship in game.fleet for cell in ship.cells
    }
    rows = [
        [Square(fired.get(Cell(y, x)), sunk.get(Cell(y, x))) for x in range(rules.width)]
        for y in range(rules.height)
    ]
    return Replay(name, rows, len(fired), game.wasted)
