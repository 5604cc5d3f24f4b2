"""A minimal HTTP/1.1 connection. `http.client` would take much of the CPU from the server."""

import gzip
import select
import socket
from typing import NamedTuple

TIMEOUT_SECONDS = 60


class Response(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    text: str

    def header(self, name):
        return next((value for each, value in self.headers if each == name), "")


class Connection:
    def __init__(self, port, source):
        self._port, self._source, self._socket = port, source, None

    def close(self):
        if self._socket:
            self._socket.close()
        self._socket = None

    def send(self, url, headers, body=None):
        if self._socket and self.is_readable():  # The server has closed it.
            self.close()
        self._socket = self._socket or socket.create_connection(
            ("127.0.0.1", self._port), TIMEOUT_SECONDS, (self._source, 0)
        )
        lines = [f"{'GET' if body is None else 'POST'} {url} HTTP/1.1"]
        lines += [f"Host: 127.0.0.1:{self._port}", *map(": ".join, headers.items())]
        lines += [] if body is None else [f"Content-Length: {len(body)}"]
        self._socket.sendall("\r\n".join([*lines, "", body or ""]).encode())

    def is_readable(self, seconds=0):
        watcher = select.poll()
        watcher.register(self._socket, select.POLLIN)
        return bool(watcher.poll(1000 * max(0, seconds)))

    def receive(self):
        received = b""
        while b"\r\n\r\n" not in received:
            received += self._more()
        head, _, content = received.partition(b"\r\n\r\n")
        status, *lines = head.decode().split("\r\n")
        headers = [(name.lower(), value) for name, value in (line.split(": ", 1) for line in lines)]
        response = Response(int(status.split()[1]), headers, "")
        while len(content) < int(response.header("content-length") or 0):
            content += self._more()
        if response.header("connection") == "close":
            self.close()
        if response.header("content-encoding") == "gzip":
            content = gzip.decompress(content)
        return response._replace(text=content.decode(errors="replace"))

    def _more(self):
        if chunk := self._socket.recv(65536):
            return chunk
        raise ConnectionResetError
