"""Writes a contest's results as one HTML page that needs no other file."""

from collections.abc import Callable
from statistics import median

from webapp.bots.referee import PlayedGame
from webapp.contest import results
from webapp.contest.runner import Contest
from webapp.play.analysis.reviews import accuracy_of, judge_shots
from webapp.rules.cells import Cell
from webapp.support.charts import cell_chart
from webapp.support.reports import render_report
from webapp.support.wording import counted


def report(contest: Contest) -> bytes:
    sections = []
    for hider in contest.plan.hiders:
        rows = results.rows(contest, hider)
        charts = [results.wins_chart(contest, hider)]
        if contest.plan.match > 1:
            charts.append(results.match_chart(contest, hider))
        cards = [_player_card(row, row.standing.worst) for row in rows if row.standing.worst]
        sections.append((hider, rows, list(results.notes(contest, rows)), charts, cards))
    return render_report(
        "bench.html", plan=contest.plan, sections=sections, counted=counted, median=median
    )


def _player_card(row: results.Row, worst: PlayedGame) -> dict[str, object]:
    """Returns the part of the report that shows how one player shot."""
    standing = row.standing
    name, rules = standing.name, standing.rules

    def chart(title: str, square: Callable[[Cell], tuple[float, str]]) -> str:
        rows, cols = range(rules.height), range(rules.width)
        return cell_chart(title, [[square(Cell(y, x)) for x in cols] for y in rows])

    most = max(standing.hunted.values())
    ships = {cell for ship in worst.fleet for cell in ship.cells}
    order = {shot.cell: str(number) for number, shot in enumerate(worst.view.shots, 1)}
    first_steps = [step for game in standing.first_games for step in judge_shots(game.view)[0]]
    return {
        "rank": row.rank,
        "standing": standing,
        "accuracy": accuracy_of(first_steps),
        "favourites": chart(f"Where {name} hunts", lambda cell: (standing.hunted[cell] / most, "")),
        "worst": worst,
        "worst_chart": chart(
            f"Worst game of {name}", lambda cell: (0.6 * (cell in ships), order.get(cell, ""))
        ),
        "worst_accuracy": accuracy_of(judge_shots(worst.view)[0]),
    }
