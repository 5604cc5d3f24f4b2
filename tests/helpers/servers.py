"""Real servers on loopback, and a small HTTP client that plays against them."""

import gzip
import http.client
import io
import logging
import os
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from http.cookies import SimpleCookie
from pathlib import Path
from selectors import EVENT_READ, DefaultSelector
from threading import Thread
from urllib.parse import urlencode, urlsplit

from werkzeug.datastructures import FileStorage, MultiDict
from werkzeug.serving import make_server
from werkzeug.test import encode_multipart

from tests.helpers.elements import fields_of, parse_html

ROOT = Path(__file__).resolve().parents[2]
BATTLESHIP = [
    sys.executable,
    "-c",
    "from webapp.cli.main import battleship; raise SystemExit(battleship())",
]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def server_command(kind, port, workers=2):
    """`kind` is "serve", "gunicorn", or the folder of another release with its own `.venv`."""
    if kind == "gunicorn":
        options = [f"--bind=127.0.0.1:{port}", f"--workers={workers}", "--log-level=warning"]
        return [sys.executable, "-m", "gunicorn", *options, "webapp:create_app()"]
    program = BATTLESHIP if kind == "serve" else [Path(kind, ".venv/bin/battleship").absolute()]
    return [*program, "serve", f"--port={port}"]


@contextmanager
def running(folder, kind="serve", port=None, workers=2, options=(), **settings):
    """Starts a server, and yields its process and port. Kills the server and its workers after.

    `workers` is for gunicorn, and `options` are for `Popen`.
    """
    port = port or free_port()
    variables = {f"BATTLESHIP_{name}": str(value) for name, value in settings.items()}
    process = subprocess.Popen(
        server_command(kind, port, workers),
        env=os.environ | variables | {"BATTLESHIP_DATA_DIR": str(folder)},
        start_new_session=True,
        **{"cwd": ROOT, "stdout": subprocess.DEVNULL} | dict(options),
    )
    try:
        _wait_for(process, port)
        yield process, port
    finally:
        family = processes_of(process.pid)
        with suppress(OSError):
            if sys.platform != "win32":
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        process.wait()
        wait_until(lambda: not any(map(is_running, family)))


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def is_running(pid):
    """A process that has ended can stay listed, as a zombie with one thread."""
    with suppress(OSError):
        status = Path(f"/proc/{pid}/status").read_text()
        return not ("(zombie)" in status and "Threads:\t1\n" in status)
    return False


def processes_of(pid):
    """Returns a process and all its descendants."""
    children = []
    with suppress(OSError):  # It has just ended.
        lists = Path(f"/proc/{pid}/task").glob("*/children")
        children = [int(child) for each in lists for child in each.read_text().split()]
    return [pid, *(each for child in children for each in processes_of(child))]


def cpu_milliseconds(server):
    """Returns the user and system time of all the server's processes and threads."""
    stats = [
        Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2] for pid in processes_of(server.pid)
    ]
    ticks = sum(int(field) for stat in stats for field in stat.split()[11:13])
    return 1000 * ticks / os.sysconf("SC_CLK_TCK")


def megabytes(server, measure="Pss"):
    """Adds up the memory of the server's processes. Pss counts a shared page once, unlike Rss."""
    totals = [Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in processes_of(server.pid)]
    return sum(int(total.partition(f"{measure}:")[2].split()[0]) for total in totals) / 1024


@contextmanager
def serving(app):
    """Serves an app of this process, such as a seeded one. Yields its port."""
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    server = make_server("127.0.0.1", 0, app, threaded=True)
    Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
    try:
        yield server.port
    finally:
        server.shutdown()


def _wait_for(process, port):
    deadline = time.monotonic() + 60
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(OSError, http.client.HTTPException), Client(port) as client:
            if client.request("/healthz")[0] == 200:
                return
        time.sleep(0.05)
    raise RuntimeError("the server did not start")


class Client:
    """One player. It parses only the form that it sends, to leave the CPU to the server."""

    def __init__(self, port, cookie=""):
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=30)
        self.cookies = SimpleCookie(cookie)
        self.url = self.page = ""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.connection.close()

    @property
    def cookie(self):
        """The Cookie header, with every cookie that the server has set."""
        return "; ".join(f"{name}={each.coded_value}" for name, each in self.cookies.items())

    def request(self, url, fields=None, files=None):
        headers = {"Cookie": self.cookie, "Accept-Encoding": "gzip"}
        if fields is not None:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
        body = None if fields is None else urlencode(fields).encode()
        if files is not None:
            parts = [("files", FileStorage(io.BytesIO(data), name)) for name, data in files.items()]
            boundary, body = encode_multipart(MultiDict([*fields.items(), *parts]))
            headers["Content-Type"] = f'multipart/form-data; boundary="{boundary}"'
        self.connection.request("GET" if fields is None else "POST", url, body, headers)
        response = self.connection.getresponse()
        content = response.read()
        if response.getheader("Content-Encoding") == "gzip":
            content = gzip.decompress(content)
        for header in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(header)
        return response.status, response.getheader("Location"), content.decode()

    def open(self, url):
        status, _, self.page = self.request(url)
        assert status == 200, f"{status} from GET {url}"
        self.url = url

    def form(self, **changes):
        """Returns the fields of the page's first POST form. A change to None removes a field."""
        form = re.search(r'<form[^>]* method="post".*?</form>', self.page, re.DOTALL)[0]
        fields = fields_of(parse_html(form)) | changes
        return {name: value for name, value in fields.items() if value is not None}

    def post(self, **fields):
        """Sends the page's form, and returns the address that the answer redirects to."""
        status, location, _ = self.request(self.url, self.form(**fields))
        assert status == 303, f"{status} from POST {self.url}"
        return location

    def start(self, level="easy", **fields):
        self.open("/new")
        self.open(self.post(start="", level=level, **fields))

    def attribute(self, name):
        return re.search(f'{name}="([^"]*)"', self.page)[1]

    def long_poll(self):
        """Asks for the game's next change, as poll.js does. Returns the waiting connection."""
        connection = http.client.HTTPConnection("127.0.0.1", self.connection.port, timeout=30)
        etag = f'"{self.attribute("data-etag")}"'
        headers = {"Cookie": self.cookie, "If-None-Match": etag, "Prefer": "wait=20"}
        connection.request("GET", self.attribute("data-poll"), headers=headers)
        return connection

    def open_cells(self):
        return re.findall(r'<button name="cell" value="(\w+)"', self.page)


@contextmanager
def two_friends(port):
    """Yields both players of a new game. It is the first one's turn."""
    with Client(port) as host, Client(port) as guest:
        host.start(mode="friend")
        guest.open(urlsplit(host.attribute('id="invite" href')).path)
        guest.open(guest.post(start=""))
        host.open(host.url)
        yield host, guest


def is_answered(connection):
    with DefaultSelector() as selector:  # Plain select() fails once 1,024 files are open.
        selector.register(connection.sock, EVENT_READ)
        return bool(selector.select(0.2))
