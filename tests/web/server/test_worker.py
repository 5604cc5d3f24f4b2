import socket
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from tests.helpers.servers import Client, is_answered, running, two_friends
from webapp.storage.sqlite.files import FILE_NAME
from webapp.web.server.worker import THREADS


@pytest.fixture(scope="module")
def port(tmp_path_factory):
    settings = {"WORKERS": 2, "LINK_RATE": "5/hour", "MAX_REQUEST_KB": 64}
    with running(tmp_path_factory.mktemp("data"), **settings) as (_, port):
        yield port


def test_a_shot_answers_every_waiting_page_of_its_game_and_no_other(port):
    with two_friends(port) as (host, guest), two_friends(port) as (_, other), ExitStack() as stack:
        # There are more of these than threads, and they are spread over both workers.
        polls = [stack.enter_context(closing(guest.long_poll())) for _ in range(10 * THREADS)]
        elsewhere = stack.enter_context(closing(other.long_poll()))
        assert not is_answered(polls[0])
        host.post(cell="A1")
        assert {poll.getresponse().status for poll in polls} == {200}
        assert not is_answered(elsewhere)
        assert stack.enter_context(closing(guest.long_poll())).getresponse().status == 200


def test_the_workers_share_one_rate_limit(port):
    def try_a_link():
        with Client(port) as visitor:  # Each new connection goes to either worker.
            return visitor.request("/join/wrong")[0]

    assert [try_a_link() for _ in range(30)] == [404] * 5 + [429] * 25


@pytest.mark.parametrize(("kilobytes", "status"), [(1, 400), (100, 413)])
def test_a_body_sent_in_chunks_is_read_and_has_the_same_limit(port, kilobytes, status):
    with closing(HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        connection.request("POST", "/validate", iter([b"text="] + [b"a" * 1024] * kilobytes), form)
        assert connection.getresponse().status == status  # 400 is for the missing CSRF token.


@pytest.mark.parametrize(
    ("head", "status"),
    [
        (b"GET /healthz HTTP/1.0", b"200"),  # HAProxy's health check has no Host header.
        (b"POST /validate HTTP/1.1\r\nHost: a\r\nContent-Length: 9000000000", b"413"),
    ],
)
def test_a_request_with_no_host_or_with_a_huge_body_is_answered_at_once(port, head, status):
    with socket.create_connection(("127.0.0.1", port), timeout=10) as connection:
        connection.sendall(head + b"\r\n\r\n")
        assert connection.recv(100).split()[1] == status


def test_shots_that_wait_for_a_locked_database_stop_holding_up_other_pages(tmp_path):
    with (
        running(tmp_path, WORKERS=1) as (_, port),
        Client(port) as player,
        Client(port) as other,
        closing(sqlite3.connect(tmp_path / FILE_NAME)) as lock,
        ThreadPoolExecutor() as pool,
    ):
        player.start()
        other.start()
        lock.execute("BEGIN IMMEDIATE")
        assert player.request(player.url, player.form(cell="A1"))[0] == 503
        shot = pool.submit(player.post, cell="A1")
        for _ in range(10):
            other.open(other.url)
        lock.rollback()
        assert shot.result()
