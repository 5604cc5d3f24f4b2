import os
import shutil
import signal
import socket
import sys
from contextlib import ExitStack, closing

import pytest

from tests.helpers.servers import (
    ROOT,
    Client,
    is_answered,
    is_running,
    processes_of,
    running,
    two_friends,
    wait_until,
)
from tests.helpers.site import stored_fleet
from webapp.support.errors import CommandError
from webapp.web.server.supervisor import reserved_address

resource = pytest.importorskip("resource")
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these tests read /proc")
IDLE = 1200


def test_a_server_that_is_still_starting_keeps_its_port_from_another():
    with reserved_address("127.0.0.1", 0) as address, pytest.raises(CommandError, match="in use"):
        reserved_address(*address).__enter__()


def test_a_newcomer_plays_beside_idle_connections(tmp_path, capfd):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= hard < 4 * IDLE:
        pytest.skip("too few files may be open")
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 4 * IDLE), hard))
    limit = {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (1024, 4 * IDLE))}
    with running(tmp_path, options=limit, WORKERS=1) as (_, port), ExitStack() as stack:
        for _ in range(IDLE):
            stack.enter_context(socket.create_connection(("127.0.0.1", port)))
        newcomer = stack.enter_context(Client(port))
        newcomer.start()
        newcomer.open(newcomer.post(cell="A1"))
        assert len(newcomer.open_cells()) == 99
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    ("send", "name"),
    [(os.killpg, "SIGINT"), (os.kill, "SIGTERM"), (os.killpg, "SIGTERM"), (os.kill, "SIGHUP")],
    ids=["Ctrl-C", "docker stop", "systemctl stop", "a closed terminal"],
)
def test_a_stop_answers_a_waiting_page_and_leaves_nothing_running(tmp_path, capfd, send, name):
    number = getattr(signal, name)
    usual = {"preexec_fn": lambda: signal.signal(number, signal.SIG_DFL)}
    with (
        running(tmp_path, options=usual, WORKERS=1) as (server, port),
        two_friends(port) as (_, guest),
        closing(guest.long_poll()) as poll,
    ):
        assert not is_answered(poll)
        family = processes_of(server.pid)
        send(server.pid, number)
        assert (poll.getresponse().status, server.wait(30)) == (304, 0)
        wait_until(lambda: not any(map(is_running, family)))
    assert capfd.readouterr().err == ""


def test_the_workers_and_helpers_end_when_the_supervisor_is_killed(tmp_path):
    with running(tmp_path, WORKERS=2) as (server, _):
        wait_until(lambda: len(processes_of(server.pid)) > 5)
        family = processes_of(server.pid)
        server.kill()
        wait_until(lambda: not any(map(is_running, family)))


def test_a_running_server_needs_none_of_the_files_that_an_upgrade_replaces(tmp_path, capfd):
    release, data = tmp_path / "release", tmp_path / "data"
    for name in ("webapp", "templates", "static", "games"):
        shutil.copytree(ROOT / name, release / name)
    with running(data, options={"cwd": release}, WORKERS=1) as (_, port), Client(port) as player:
        player.start(mode="solo")
        wait_for_review(player, data)  # The helper has now started.
        shutil.rmtree(release)
        for url in ("/history", "/validate", "/adviser", "/daily", "/devices", "/how-to-play"):
            player.open(url)
        player.open(player.attribute('rel="stylesheet" href'))
        player.start("admiral")
        wait_for_review(player, data)
    assert capfd.readouterr().err == ""


def wait_for_review(player, data):
    game = player.url
    for cell in stored_fleet(data, game):
        if cell in player.open_cells():
            player.open(player.post(cell=cell))
    wait_until(lambda: player.request(f"{game}/review")[0] == 200)
