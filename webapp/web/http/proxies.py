"""Finds the address by which a visitor reaches the site, when a reverse proxy is in between.

With the setting PROXIES, the proxy's headers say it. If that setting or those headers are missing,
the browser is believed: each form names the address of its page, and a cookie keeps the address of
the last form that was accepted. It affects only that browser's own links and cookies.
"""

import re
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, Request, Response, request
from werkzeug.middleware.proxy_fix import ProxyFix

from webapp.web.http.request_guard import is_host
from webapp.web.http.sessions import set_lasting_cookie

COOKIE = "battleship-address"
ORIGIN = re.compile(r"(https?)://([^/]+)")
SERVERS_ADDRESS = "battleship.servers_address"  # In the WSGI environment.
PROXY_HEADERS = ("HTTP_X_FORWARDED_FOR", "HTTP_X_FORWARDED_PROTO", "HTTP_X_FORWARDED_HOST")
ADVICE = (
    "Requests seem to come through a reverse proxy. If they do, set BATTLESHIP_PROXIES=1, and have "
    "the proxy send the X-Forwarded headers as in docs/hosting.md. Until then, all visitors share "
    "one rate limit."
)


def install(app: Flask) -> None:
    app.wsgi_app = BrowsersAddress(app)  # type: ignore[method-assign]
    if proxies := app.config["PROXIES"]:
        app.wsgi_app = ProxyFix(  # type: ignore[method-assign]
            app.wsgi_app, x_for=proxies, x_proto=1, x_host=1, x_prefix=1
        )


class BrowsersAddress:
    def __init__(self, app: Flask) -> None:
        self._app, self._has_advised = app, False
        self._inner: WSGIApplication = app.wsgi_app
        app.after_request(self._remember)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ[SERVERS_ADDRESS] = _address_in(environ)
        sent = Request(environ, populate_request=False)
        claimed = (
            sent.origin or sent.referrer if sent.method == "POST" else sent.cookies.get(COOKIE)
        )
        # A site that knows it has HTTPS also knows its address, and checks each form against it.
        if not sent.is_secure and (found := ORIGIN.match(claimed or "")) and is_host(found[2]):
            environ["wsgi.url_scheme"], environ["HTTP_HOST"] = found.groups()
        return self._inner(environ, start_response)

    def _remember(self, response: Response) -> Response:
        environ = request.environ
        address, servers = _address_in(environ), environ[SERVERS_ADDRESS]
        # A form from another site has no valid token, so it is never redirected.
        is_accepted = request.method == "POST" and response.status_code == 303
        if is_accepted and address != request.cookies.get(COOKIE, servers):
            set_lasting_cookie(response, COOKIE, address)
        has_ignored_headers = environ.keys() & PROXY_HEADERS and not self._app.config["PROXIES"]
        if (has_ignored_headers or (is_accepted and address != servers)) and not self._has_advised:
            self._has_advised = True
            self._app.logger.warning(ADVICE)
        return response


def _address_in(environ: WSGIEnvironment) -> str:
    return f"{environ['wsgi.url_scheme']}://{environ.get('HTTP_HOST', '')}"
