import socket
from contextlib import ExitStack

import pytest

from tests.helpers.servers import Client, running

resource = pytest.importorskip("resource")
IDLE = 1200


@pytest.fixture(autouse=True)
def _enough_files():
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= hard < 4 * IDLE:
        pytest.skip("too few files may be open")
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 4 * IDLE), hard))


def is_open(connection):
    connection.setblocking(False)
    try:
        return connection.recv(1) != b""
    except BlockingIOError:
        return True


@pytest.mark.parametrize(("files", "kept"), [((1024, 4 * IDLE), IDLE), ((256, 256), 111)])
def test_a_newcomer_plays_beside_idle_connections(tmp_path, capfd, files, kept):
    limit = {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_NOFILE, files)}
    with running(tmp_path, options=limit) as (_, port), ExitStack() as stack:
        address = ("127.0.0.1", port)
        idle = [stack.enter_context(socket.create_connection(address)) for _ in range(IDLE)]
        newcomer = stack.enter_context(Client(port))
        newcomer.start("easy")
        newcomer.open(newcomer.post(cell="A1"))
        assert len(newcomer.open_cells()) == 99
        assert list(map(is_open, idle)) == [False] * (IDLE - kept) + [True] * kept
    assert capfd.readouterr().err == ""
