"""The site reacts safely when an operator changes its files while it runs."""

import os
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.helpers.servers import Client, running
from tests.helpers.site import Visitor, sql
from webapp.storage.errors import UnavailableError
from webapp.storage.sqlite.files import FILE_NAME
from webapp.storage.upkeep import health
from webapp.storage.upkeep.backups import back_up

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot move an open file")


@pytest.fixture
def path(tmp_path):
    return tmp_path / FILE_NAME


@pytest.fixture
def game(ann, path):
    """A game with two shots. A backup was made after the first shot."""
    page = ann.start().fire("A1")
    back_up(path, path.with_name("backup"))
    return page.fire("A2")


@pytest.mark.parametrize(
    ("accident", "words"),
    [
        (Path.unlink, "sqlite3 was deleted"),
        (lambda path: shutil.rmtree(path.parent), "sqlite3 was deleted"),
        (lambda path: Path(f"{path}-wal").unlink(), "-wal was deleted"),
        (lambda path: path.with_name("backup").replace(path), "was replaced"),
        (lambda path: shutil.copyfile(path.with_name("backup"), path), "was overwritten"),
        (lambda path: path.write_bytes(b""), "was overwritten"),
    ],
)
def test_losing_the_file_gives_a_503_and_a_log_line(ann, game, path, caplog, accident, words):
    accident(path)
    assert game.fire("A3").code == 503
    assert words in caplog.messages[0]
    assert ann.get("/healthz").code == 503


def test_a_write_checks_the_file_for_itself(app, ann, path):
    ann.start()
    path.unlink()
    with pytest.raises(UnavailableError, match="deleted"):
        app.session_interface.database.change("DELETE FROM games")


def test_a_file_that_is_moved_away_is_whole_and_works_again_once_it_is_back(game, path):
    away = path.rename(path.with_name("away"))
    assert game.reload().code == 503
    with closing(sqlite3.connect(f"{away.as_uri()}?immutable=1", uri=True)) as alone:
        assert alone.execute("SELECT version FROM games").fetchall() == [(3,)]
    away.rename(path)
    assert len(game.fire("A3").cells("target", "unknown")) == 97


def test_a_backup_moved_into_place_is_not_mixed_with_the_old_log(ann, game, path, make_app):
    path.with_name("backup").replace(path)
    restarted = make_app()
    assert len(ann.twin(restarted).get(game.url).cells("target", "unknown")) == 99
    assert sql(restarted, "PRAGMA integrity_check") == [("ok",)]


@pytest.mark.parametrize(
    ("kind", "plain", "put"), [("serve", False, shutil.copyfile), ("gunicorn", True, shutil.move)]
)
def test_a_copy_put_in_place_just_before_a_clean_stop_is_left_whole(
    make_app, path, kind, plain, put
):
    make_app()
    copy = path.with_name("copy")
    (shutil.copyfile if plain else back_up)(path, copy)
    with running(path.parent, kind, workers=1) as (server, port), Client(port) as player:
        player.start("easy")
        put(copy, path)
        server.terminate()
        server.wait(30)
    restarted = make_app()
    assert sql(restarted, "SELECT count(*) FROM games") == [(0,)]
    assert sql(restarted, "PRAGMA integrity_check") == [("ok",)]


def test_a_command_leaves_a_running_servers_log_alone(game, path):
    away = path.rename(path.with_name("away"))
    path.with_name("backup").rename(path)
    with pytest.raises(UnavailableError, match="restart the server first"):
        back_up(path, path.with_name("copy"))
    away.replace(path)
    assert len(game.reload().cells("target", "unknown")) == 98


def test_the_health_check_finds_a_malformed_page_that_no_request_has_read(
    app, path, caplog, monkeypatch
):
    monkeypatch.setattr(health, "SCAN_PAUSE_FACTOR", 0)
    assert Visitor(app).get("/healthz").code == 200
    ((page,),) = sql(app, "SELECT rootpage FROM sqlite_master WHERE name = 'pars'")
    with path.open("r+b") as file:
        os.pwrite(file.fileno(), b"junk" * 1024, (page - 1) * 4096)
    assert Visitor(app).get("/healthz").code == 503
    assert "malformed" in caplog.text


def test_the_health_check_fails_for_as_long_as_writes_do(app, ann, game):
    database = app.session_interface.database
    for failing, code in (("ON", 503), ("OFF", 200)):
        database.row(f"PRAGMA query_only = {failing}")
        assert (ann.get("/healthz").code, game.fire("A3").code) == (code, code)
