"""Sends the same requests as a browser with JavaScript on.

It draws nothing, so hundreds of these browsers can run at once.
"""

import gzip
import http.client
import re
import select
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode, urljoin, urlsplit

from tests.load.forms import form_fields

CONNECTIONS = 4
LEVELS = ("easy", "medium", "hard", "admiral")
MOVE_FIELDS = ("csrf_token", "version")
NETWORK_ERRORS = (OSError, http.client.HTTPException)
LINKED = re.compile(
    r'(?<!<noscript>)<(?:link rel="(?:stylesheet|icon|manifest)" href|script[^>]* src)="([^"]+)"'
)
IMPORTED = re.compile(r'^import [^"]*"([^"]+)"|url\("?(\.[^")]+)', re.MULTILINE)
# main.js imports each of these modules only if the page has the matching attribute.
FEATURE = re.compile(r'"(\./\w+\.js)": "\[([\w-]+)\]"')


def timed(action, *arguments):
    """Calls the action, and returns the time that it took in milliseconds."""
    started = time.perf_counter()
    action(*arguments)
    return 1000 * (time.perf_counter() - started)


class Browser:
    def __init__(self, port, cookies=None):
        self.origin = f"http://127.0.0.1:{port}"
        self.cookies = {} if cookies is None else cookies
        self.url = self.page = ""
        self._files = {}  # The cache of static files, by URL.
        self._idle = [
            http.client.HTTPConnection("127.0.0.1", port, timeout=30) for _ in range(CONNECTIONS)
        ]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for connection in self._idle:
            connection.close()

    def request(self, url, fields=None, headers=()):
        headers = {
            "Accept": "text/html",
            "Accept-Encoding": "gzip, deflate",
            "Cookie": "; ".join(map("=".join, self.cookies.items())),
            "Referer": self.origin + self.url,
            **dict(headers),
        }
        if fields is not None:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
        body = None if fields is None else urlencode(fields).encode()
        connection = self._idle.pop()
        try:
            if connection.sock and _closed_by_server(connection.sock):
                connection.close()
            connection.request("GET" if fields is None else "POST", url, body, headers)
            response = connection.getresponse()
            content = response.read()
        finally:
            self._idle.append(connection)
        for cookie in response.headers.get_all("Set-Cookie", []):
            name, _, value = cookie.partition(";")[0].partition("=")
            self.cookies[name] = value
        if response.getheader("Content-Encoding") == "gzip":
            content = gzip.decompress(content)
        assert response.status < 400, f"{response.status} from {url}"
        return response, content.decode()

    def open(self, url, fields=None, headers=()):
        """Opens a page, follows redirects, and fetches the files that are not yet cached."""
        response, self.page = self.request(url, fields, headers)
        while response.status == 303:
            url = response.getheader("Location")
            response, self.page = self.request(url, None, headers)
        self.url = url
        if not headers:  # An update in place loads no files.
            self._fetch_files(LINKED.findall(self.page))

    def _fetch_files(self, urls):
        seen = set()
        with ThreadPoolExecutor(CONNECTIONS) as pool:
            while urls := set(urls) - seen:
                seen |= urls
                new = urls - self._files.keys()
                self._files |= zip(
                    new, pool.map(lambda url: self.request(url)[1], new), strict=True
                )
                urls = [urljoin(url, name) for url in urls for name in self._imports_of(url)]

    def _imports_of(self, url):
        text = self._files[url]
        features = [name for name, wanted_by in FEATURE.findall(text) if wanted_by in self.page]
        return ["".join(found) for found in IMPORTED.findall(text)] + features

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
        """Fetches the accuracy, as the page of a finished game does."""
        if "data-figures" in self.page:
            self.request(f"{self.url}?figures=1")

    def poll(self):
        etag = {"If-None-Match": f'"{self.attribute("data-etag")}"'}
        if self.request(self.attribute("data-poll"), None, etag)[0].status == 200:
            self.open(self.url)


def _closed_by_server(connection):
    watcher = select.poll()
    watcher.register(connection, select.POLLIN)
    return bool(watcher.poll(0))
