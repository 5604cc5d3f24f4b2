"""Merging and purging follow the foreign keys, so every table needs the right ones."""

import pytest

from tests.storage.stored import SOLO
from webapp.storage.players.merging import Merger
from webapp.storage.upkeep.pruning import Pruning
from webapp.storage.upkeep.purging import purge
from webapp.storage.values import DAY

SERVER_WIDE_TABLES = {"daily_secret", "pars", "probe", "uptime"}
PARENTS = {"player": "players", "game": "games"}


def problems_in(database):
    problems = []
    tables = set(database.column("SELECT name FROM sqlite_master WHERE type = 'table'"))
    for table in sorted(tables - SERVER_WIDE_TABLES - set(PARENTS.values())):
        keys = database.rows(
            'SELECT "from", "table", on_delete FROM pragma_foreign_key_list(?)', table
        )
        if not any(action == "CASCADE" for _, _, action in keys):
            problems.append(
                f"{table} is never purged. Give it a foreign key to players or games with "
                "ON DELETE CASCADE or, if it belongs to nobody, add it to SERVER_WIDE_TABLES."
            )
        for column, _, action in keys:
            if action not in ("CASCADE", "SET NULL"):
                problems.append(f"{table}.{column} would stop the purge. Add ON DELETE CASCADE.")
        references = {(column, parent) for column, parent, _ in keys}
        for column in database.column("SELECT name FROM pragma_table_info(?)", table):
            if column in PARENTS and (column, PARENTS[column]) not in references:
                problems.append(
                    f"Merging and purging miss {table}.{column}. "
                    f"Add REFERENCES {PARENTS[column]} ON DELETE CASCADE."
                )
    return problems


def test_merging_and_purging_reach_every_table(database):
    problems = problems_in(database)
    assert not problems, "\n".join(problems)


@pytest.mark.parametrize(
    ("columns", "advice"),
    [
        ("owner TEXT", "medals is never purged"),
        ("owner TEXT REFERENCES players", "medals.owner would stop the purge"),
        ("game TEXT REFERENCES games ON DELETE CASCADE, player TEXT", "miss medals.player"),
    ],
)
def test_a_new_table_without_the_right_key_is_reported(database, columns, advice):
    database.change(f"CREATE TABLE medals ({columns})")
    assert advice in " ".join(problems_in(database))


def test_a_new_table_with_the_right_key_is_merged_and_pruned_but_never_purged(
    database, host, guest
):
    database.change("CREATE TABLE medals (owner TEXT REFERENCES players ON DELETE CASCADE)")
    assert problems_in(database) == []
    for player in (host, guest):
        player.start(SOLO)
        database.insert("medals", owner=player.current.key)
    with database.transaction():
        Merger(database, host.current.key, guest.current.key).move_everything()
    assert database.column("SELECT owner FROM medals") == [host.current.key] * 2
    purge(database, database.now() + 401 * DAY)
    assert len(database.rows("SELECT * FROM medals")) == 2
    Pruning(database.path, database.now() + DAY).run()
    assert database.rows("SELECT * FROM medals") == []
