"""Sends the same requests as a browser with JavaScript on.

It draws nothing, so hundreds of these browsers can run at once.
"""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from urllib.parse import urlencode, urljoin, urlsplit

from tests.load.connection import Connection
from tests.load.forms import form_fields

CONNECTIONS = 4
LEVELS = ("easy", "medium", "hard", "admiral")
MOVE_FIELDS = ("csrf_token", "version")
POLL_SECONDS = 1
LINKED = re.compile(
    r'(?<!<noscript>)<(?:link rel="(?:stylesheet|icon|manifest)" href|script[^>]* src)="([^"]+)"'
)
IMPORTED = re.compile(r'^import [^"]*"([^"]+)"|url\("?(\.[^")]+)', re.MULTILINE)
# main.js imports each of these modules only if the page has the matching attribute.
FEATURE = re.compile(r'"(\./\w+\.js)": "(?:\[[\w-]+\])?\[([\w-]+)\]"')


def timed(action, *arguments):
    """Calls the action, and returns the time that it took in milliseconds."""
    started = time.perf_counter()
    action(*arguments)
    return 1000 * (time.perf_counter() - started)


class Browser:
    def __init__(self, port, cookies=None, source="127.0.0.1"):
        self.origin = f"http://127.0.0.1:{port}"
        self.cookies = {} if cookies is None else cookies
        self.url = self.page = ""
        self._files = {}  # The cache of static files, by URL.
        self._idle = [Connection(port, source) for _ in range(CONNECTIONS)]
        self._poller = Connection(port, source)
        self._polled_with, self._next_poll = None, 0  # The ETag of an unanswered poll.

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for connection in (*self._idle, self._poller):
            connection.close()

    def _headers(self, more):
        return {
            "Accept": "text/html",
            "Accept-Encoding": "gzip, deflate",
            "Cookie": "; ".join(map("=".join, self.cookies.items())),
            "Referer": self.origin + self.url,
            **dict(more),
        }

    def request(self, url, fields=None, headers=()):
        headers = self._headers(headers)
        if fields is not None:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
        connection = self._idle.pop()
        try:
            connection.send(url, headers, None if fields is None else urlencode(fields))
            response = connection.receive()
        finally:
            self._idle.append(connection)
        for cookie in (value for name, value in response.headers if name == "set-cookie"):
            name, _, value = cookie.partition(";")[0].partition("=")
            self.cookies[name] = value
        assert response.status < 400, f"{response.status} from {url}"
        return response

    def open(self, url, fields=None, headers=()):
        """Opens a page, follows redirects, and fetches the files that are not yet cached."""
        response = self.request(url, fields, headers)
        while response.status == 303:
            url = response.header("location")
            response = self.request(url, None, headers)
        self.url, self.page = url, response.text
        if not headers:  # An update in place loads no files.
            self._fetch_files(LINKED.findall(self.page))

    def _fetch_files(self, urls):
        seen = set()
        with ThreadPoolExecutor(CONNECTIONS) as pool:
            while urls := set(urls) - seen:
                seen |= urls
                new = urls - self._files.keys()
                self._files |= zip(
                    new, pool.map(lambda url: self.request(url).text, new), strict=True
                )
                urls = [urljoin(url, name) for url in urls for name in self._imports_of(url)]

    def _imports_of(self, url):
        text = self._files[url]
        features = [name for name, wanted_by in _features(text) if wanted_by in self.page]
        return _imports(text) + features

    def attribute(self, name):
        found = re.search(f'{name}="([^"]*)"', self.page)
        return found[1] if found else ""

    def press_start(self, **fields):
        self.open(self.url, form_fields(self.page) | fields | {"start": ""})

    def start(self, level):
        self.open("/new")
        self.press_start(mode="computer", level=level)

    def invite(self):
        self.open("/new")
        self.press_start(mode="friend")
        return urlsplit(self.attribute('id="invite" href')).path

    def open_cells(self):
        return re.findall(r'<button name="cell" value="(\w+)"', self.page)

    def fire(self, cell):
        page = self.page
        # Like the site's JavaScript, this sends a move without the idempotency key.
        fields = {name: self.attribute(f'name="{name}" value') for name in MOVE_FIELDS}
        self.open(self.url, fields | {"cell": cell}, {"X-In-Place": "1"})
        if "data-update" in self.page:
            # The next shot needs only the new version and the cells that are still open.
            version = f'name="version" value="{self.attribute("data-version")}"'
            page = page.replace(f'<button name="cell" value="{cell}"', "<button")
            self.page = re.sub(r'name="version" value="\d+"', version, page)

    def fetch_figures(self):
        """Fetches the accuracy until it comes, as the page of a finished game does."""
        while "data-figures" in self.request(f"{self.url}?figures=1").text:
            time.sleep(POLL_SECONDS)

    def open_review(self):
        while (response := self.request(f"{self.url}/review")).status == 202:
            time.sleep(POLL_SECONDS)
        return response.text

    def watch(self, seconds):
        """Polls as poll.js does. Returns True as soon as the page has been updated."""
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            if self._polled_with is None:
                time.sleep(max(0, min(self._next_poll, deadline) - time.monotonic()))
                if self._next_poll > deadline:
                    break
                self._poll()
            if self._poller.is_readable(deadline - time.monotonic()):
                etag, self._polled_with = self._polled_with, None
                if self._poller.receive().status == 200:
                    self._next_poll *= not self._server_holds
                    if etag == self._version():
                        self.open(self.url, None, {"X-In-Place": "1"})
                        return True
        return False

    @property
    def _server_holds(self):
        """Up to release 1.1.0, a page never asked for a long poll, and always paused."""
        return any(url.endswith("/tabs.js") for url in self._files)

    def _version(self):
        return self.attribute("data-poll"), self.attribute("data-etag")

    def _poll(self):
        url, etag = self._polled_with = self._version()
        self._next_poll = time.monotonic() + POLL_SECONDS
        self._poller.send(url, self._headers({"If-None-Match": f'"{etag}"', "Prefer": "wait=20"}))

    def stop_watching(self):
        self._poller.close()
        self._polled_with = None


@cache
def _imports(text):
    return ["".join(found) for found in IMPORTED.findall(text)]


_features = cache(FEATURE.findall)
