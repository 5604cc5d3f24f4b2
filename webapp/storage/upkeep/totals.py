"""Counts the players and games in the database, for the operator."""

from pathlib import Path
from typing import NamedTuple

from webapp.storage.sqlite.folder import without_migrating


class Totals(NamedTuple):
    players: int
    games: dict[tuple[str, str], int]  # The key is the mode and the stage.
    games_since: int  # The games that were begun or played since the given time.
    size: int  # The bytes of the database and its write-ahead log.


def totals_of(path: Path, since: float) -> Totals:
    with without_migrating(path) as connection:
        (players,) = connection.execute("SELECT count(*) FROM players").fetchone()
        # Schema 1 called a stage "under way".
        rows = connection.execute(
            "SELECT CASE WHEN typeof(record) = 'text' AND json_valid(record) "
            "THEN json_extract(record, '$.mode') END, replace(stage, 'under way', 'playing'), "
            "count(*), sum(updated >= ?) FROM games GROUP BY 1, 2",
            (since,),
        ).fetchall()
    games = {(str(mode), str(stage)): count for mode, stage, count, _ in rows}
    size = sum(file.stat().st_size for file in (path, Path(f"{path}-wal")) if file.exists())
    return Totals(players, games, sum(row[-1] for row in rows), size)
