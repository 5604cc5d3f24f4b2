"""Translates between ASGI, which the server speaks, and WSGI, which Flask speaks.

The usual adapters give every request a thread, and cannot hold a request without one.
"""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from typing import IO, Any, NamedTuple
from urllib.parse import unquote_to_bytes
from wsgiref.types import WSGIApplication

from werkzeug.test import run_wsgi_app
from werkzeug.wsgi import get_content_length

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

STALLED_SECONDS = 30


class Response(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes


async def read_request(
    scope: Message, receive: Receive, body: IO[bytes], limit: int
) -> Message | None:
    """Returns the WSGI environment, or None if the client has gone.

    It does not read a body that is over the limit. The app then refuses the request.
    """
    environ = _environ(scope)
    length = get_content_length(environ) or 0
    has_more = length > 0 or "HTTP_TRANSFER_ENCODING" in environ
    while has_more and length <= limit:
        try:
            async with asyncio.timeout(STALLED_SECONDS):
                message = await receive()
        except TimeoutError:
            return None
        if message["type"] != "http.request":
            return None
        body.write(message["body"])
        has_more, length = message["more_body"], max(length, body.tell())
    environ.pop("HTTP_TRANSFER_ENCODING", None)
    environ |= {"CONTENT_LENGTH": str(length), "wsgi.input": body}
    body.seek(0)
    return environ


def _environ(scope: Message) -> Message:
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.url_scheme": "http",
        "wsgi.errors": sys.stderr,
    }
    for name, value in scope["headers"]:
        # X_Forwarded_For could pass for the proxy's own header. An empty Host means there was none.
        if b"_" in name or (name, value) == (b"host", b""):
            continue
        key = name.decode("latin-1").upper().replace("-", "_")
        key = key if key in ("CONTENT_TYPE", "CONTENT_LENGTH") else f"HTTP_{key}"
        earlier = f"{environ[key]}{';' if key == 'HTTP_COOKIE' else ','}" if key in environ else ""
        environ[key] = earlier + value.decode("latin-1")
    return environ


def call(app: WSGIApplication, environ: Message) -> Response:
    chunks, status, headers = run_wsgi_app(app, environ, buffered=True)
    encoded = [(name.encode("latin-1"), value.encode("latin-1")) for name, value in headers]
    return Response(int(status[:3]), encoded, b"".join(chunks))


async def send_response(response: Response, send: Send) -> None:
    status, headers, body = response
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body})
