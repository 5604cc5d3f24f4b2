"""Formats the score sheet for the terminal, and as CSV."""

from collections.abc import Iterator

from webapp.contest.judging.score_sheet import JUDGES_PARTS, PARTS, ScoreSheet
from webapp.course.uploads.spreadsheet import to_csv
from webapp.support.terminal import printable


def lines(sheet: ScoreSheet) -> Iterator[str]:
    """The table comes after the remarks, so that it is still on the screen at the end."""
    for score in sheet.teams:
        members = f" ({', '.join(score.team.members)})" if score.team.members else ""
        if members or score.remarks:
            yield from ("", score.team.name + members, *(f"  {each}" for each in score.remarks))
    yield from ("", *_table(sheet), *sheet.notes)


def _table(sheet: ScoreSheet) -> Iterator[str]:
    table = [
        ["rank", "team", "mean shots", *PARTS, "points"],
        ["", "", "", *(f"/{worth}" for worth in (*PARTS.values(), sum(PARTS.values())))],
    ]
    for score in sheet.teams:
        row, points = score.ranked, [*(score.points[part] for part in PARTS), score.points.total()]
        name = printable(score.team.name)
        table.append([row.rank if row else "-", name, score.mean_shots, *map(str, points)])
    table += [["", f"our {standing.name}", standing.mean.brief] for standing in sheet.ours]
    widths = [max(len(row[n]) for row in table if n < len(row)) for n in range(len(table[0]))]
    for rank, name, *figures in table:
        aligned = map(str.rjust, figures, widths[2:])
        yield " ".join([rank.ljust(widths[0]), name.ljust(widths[1]), *aligned])


def as_csv(sheet: ScoreSheet) -> bytes:
    table: list[list[str | float]] = [
        ["team", "rank", "mean", "points", "members", *PARTS, *JUDGES_PARTS, "remarks"]
    ]
    for score in sheet.teams:
        row, team = score.ranked, score.team
        table.append(
            [
                team.name,
                (row and row.place) or "",
                round(row.standing.mean.value, 2) if row else "",
                score.points.total(),
                ", ".join(team.members),
                *(score.points[part] for part in PARTS),
                *[""] * len(JUDGES_PARTS),
                " ".join(score.remarks),
            ]
        )
    return to_csv(table)
