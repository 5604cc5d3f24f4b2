"""A browser without JavaScript, over Flask's test client. It checks every page that it gets."""

import io
import json
import re
import sqlite3
from collections import Counter
from contextlib import closing
from functools import cached_property
from urllib.parse import urljoin

from bs4 import BeautifulSoup

from tests.helpers.elements import as_tags, fields_of, find, parse_html, text_of
from webapp.rules.cells import Direction, Placement, format_cell, parse_cell
from webapp.storage.sqlite.files import FILE_NAME
from webapp.web.languages import best_match


def sql(app, statement, *values):
    with closing(sqlite3.connect(app.config["DATA_DIR"] / FILE_NAME)) as connection, connection:
        return connection.execute(statement, values).fetchall()


class Page:
    def __init__(self, visitor, response):
        self.visitor, self.response = visitor, response
        self.code, self.url = response.status_code, response.request.path
        self.root = parse_html(response.text)
        if response.mimetype == "text/html":
            self._check()

    def _check(self):
        """Checks the rules that every page must follow."""
        xpath = self.root.xpath
        assert len(xpath("//h1")) == 1
        assert self.text("head title").removesuffix("· Battleship").strip()
        assert "default-src 'none'" in self.response.headers["Content-Security-Policy"]
        assert self.response.headers["Cache-Control"] == "no-store"
        assert set(Counter(xpath("//@id")).values()) == {1}
        assert not xpath("//style | //script[not(@src) or text()]")
        assert not xpath("//@style | //@*[starts-with(name(), 'on')]")
        for text in xpath("//p/text() | //li/text()"):  # Jinja can trim a space after a full stop.
            assert not re.search(r"[a-z]\.[A-Z][a-z]+ ", text), text
        for form in find(self.root, "form[method=post]"):
            assert find(form, "input[name=csrf_token]")[0].get("value")
            assert find(form, "input[name=key]")[0].get("value")

    @cached_property
    def soup(self):
        """The whole page. It is slow, so use it only to reach an element's parents."""
        return BeautifulSoup(self.response.text, "html.parser")

    def all(self, selector):
        return as_tags(find(self.root, selector))

    def one(self, selector):
        (found,) = self.all(selector)
        return found

    def text(self, selector="main"):
        return " ".join(" ".join(map(text_of, find(self.root, selector))).split())

    def rows(self, table):
        """Returns the text of each cell, without the row of headings."""
        rows = find(self.root, f"{table} tr")[1:]
        return [[" ".join(text_of(cell).split()) for cell in find(row, "th, td")] for row in rows]

    def records(self):
        """Returns the text under each trophy in History."""
        return [" ".join(text_of(item).split()) for item in find(self.root, "#records li")]

    def finished(self, *parts):
        """Returns one line for each game in History, made of these parts of its entry."""
        selector = ", ".join(parts or (".result", ".reason"))
        games = find(self.root, "#finished li")
        return [" ".join(text_of(part) for part in find(game, selector)) for game in games]

    @property
    def status(self):
        (found,) = find(self.root, "[data-status]")
        return found.get("data-status")

    def cells(self, grid, *states):
        (table,) = find(self.root, f"#{grid}")
        return [td.get("data-cell") for td in find(table, "td") if td.get("data-state") in states]

    def form(self, button, changes=()):
        """Returns the address and the fields that a button sends.

        The button is a label, a selector or a tag. A change to None removes a field.
        """
        button = self._button(button) if isinstance(button, str) else button.node
        (form,) = button.xpath("id(@form)") or button.xpath("ancestor::form")
        fields = fields_of(form)
        if button.get("name"):
            fields[button.get("name")] = button.get("value", "")
        fields.update(changes)
        sent = {name: value for name, value in fields.items() if value is not None}
        return form.get("action"), sent

    def _button(self, label):
        words = self.visitor.reads(label) if self.visitor else label
        labelled = self.root.xpath("//button[normalize-space() = $words]", words=words)
        return (labelled or find(self.root, label))[0]

    def press(self, button, changes=(), **more):
        return self.visitor.post(*self.form(button, dict(changes) | more))

    def fire(self, cell):
        return self.press("Fire", cell=cell)

    def fire_all(self, cells):
        """Fires at each cell in turn. To save time, only the last page is fetched."""
        url, fields = self.form("Fire")
        for version, cell in enumerate(cells, int(fields["version"])):
            answer = self.visitor.client.post(url, data=fields | {"cell": cell, "version": version})
            assert answer.status_code == 303
        return self.visitor.get(url)

    def follow(self, selector):
        return self.visitor.get(urljoin(self.url, self.one(selector)["href"]))

    def reload(self):
        return self.visitor.get(self.url)


class Visitor:
    def __init__(self, app, language=None):
        self.app, self.client, self.language = app, app.test_client(), language
        if language:
            self.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = language

    def reads(self, english):
        """Returns a label as this visitor's pages have it."""
        language = best_match(self.language or "", self.app.extensions["languages"])
        return language.catalogue.gettext(english) if language else english

    def get(self, url, **options):
        return Page(self, self.client.get(url, follow_redirects=True, **options))

    def post(self, url, fields, **options):
        response = self.client.post(url, data=fields, follow_redirects=True, **options)
        assert all(hop.status_code == 303 for hop in response.history)
        return Page(self, response)

    def start(self, changes=(), url="/new", **more):
        return self.get(url).press("[name=start]", changes, **more)

    def hunt(self, picture, **options):
        """Starts a solo game against a known fleet, which is drawn as in `boards.drawn`."""
        rows = picture.split()
        sizes = Counter(sorted("".join(rows).replace(".", "")))
        text = "\n".join([" ".join(sizes), " ".join(map(str, sizes.values())), *rows])
        verdict = self.get("/validate").press("Check", text=text)
        return verdict.press("[name=start]", {"mode": "solo"} | options)

    def twin(self, app=None):
        """Returns a visitor with the same cookie, as in another window or after a restart."""
        twin = Visitor(app or self.app)
        twin.client.set_cookie("battleship", self.client.get_cookie("battleship").value)
        return twin


def upload(visitor, contents, **more):
    files = [(io.BytesIO(data), name) for name, data in contents.items()]
    return visitor.get("/validate").press("Check", files=files, **more)


def fleet_cells(app, page):
    return stored_fleet(app.config["DATA_DIR"], page.url)


def stored_fleet(folder, url):
    """Reads the enemy fleet from the database, as no player could."""
    with closing(sqlite3.connect(folder / FILE_NAME)) as database:
        ((text,),) = database.execute("SELECT record FROM games WHERE id = ?", url.split("/")[-1:])
    record = json.loads(text)
    return [
        format_cell(cell)
        for (start, way), (_, size, *_) in zip(record["layouts"][1], record["ships"], strict=True)
        for cell in Placement(parse_cell(start), Direction(way), size).cells
    ]


def win(app, page, misses=0):
    ships, unknown = fleet_cells(app, page), page.cells("target", "unknown")
    water = [cell for cell in unknown if cell not in ships]
    return page.fire_all(water[:misses] + [cell for cell in ships if cell in unknown])


# A 3×3 board with only the destroyer.
TINY = {"width": "3", "height": "3"} | {f"ships-{row}-omit": "y" for row in range(4)}
# On that board: the host's ship on the setup form, and the guest's ship on the placing form.
TOP, BOTTOM = {"ships-4-start": "A1"}, {"ships-0-start": "C2"}
IN_ROWS = {f"ships-{row}-start": f"{letter}1" for row, letter in enumerate("ABCDE")}
IN_ROWS_CELLS = [
    f"{row}{col + 1}"
    for row, size in zip("ABCDE", (5, 4, 3, 3, 2), strict=True)
    for col in range(size)
]
