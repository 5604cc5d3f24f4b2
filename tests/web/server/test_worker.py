from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from tests.helpers.servers import Client, is_answered, running, two_friends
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
