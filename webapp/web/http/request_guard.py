"""WSGI middleware that refuses a bad Host header, and reads the rest of a refused upload."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug import Response
from werkzeug.exceptions import ClientDisconnected
from werkzeug.wsgi import ClosingIterator, LimitedStream, get_content_length

# Unlike Werkzeug's pattern, this allows underscores, which are common on local networks.
HOST = re.compile(r"(?:(?:[\w-]{1,63}\.)*[\w-]{1,63}\.?|\[[\w:.]+\])(?::\d+)?", re.ASCII)
MAX_HOST = 260
BAD_HOST = (
    "The request's Host header is not a host name. Check the address, or the proxy's setup.\n"
)
CHUNK_BYTES = 64 * 1024


class RequestGuard:
    def __init__(self, app: WSGIApplication, max_drained: int) -> None:
        self._app, self._max_drained = app, max_drained

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        app = self._app
        if not is_host(environ.get("HTTP_HOST", "localhost")):
            app = Response(BAD_HOST, 400)  # The site's own pages need a host for their links.
        length = get_content_length(environ) or 0
        if not CHUNK_BYTES < length <= self._max_drained:
            return app(environ, start_response)
        environ["wsgi.input"] = body = LimitedStream(environ["wsgi.input"], length)
        return ClosingIterator(app(environ, start_response), partial(_drain, body))


def is_host(host: str) -> bool:
    try:  # This checks the port's range, and an address in brackets.
        return (
            len(host) <= MAX_HOST and bool(HOST.fullmatch(host)) and urlsplit(f"//{host}").port != 0
        )
    except ValueError:
        return False


def _drain(body: LimitedStream) -> None:
    """Reads the body to its end. Otherwise the connection is reset, and the answer may be lost."""
    with suppress(ClientDisconnected):
        while body.read(CHUNK_BYTES):
            pass
