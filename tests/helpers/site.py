"""A browser without JavaScript, over Flask's test client. It checks every page that it is sent."""

import io
import json
import sqlite3
from collections import Counter
from contextlib import closing
from urllib.parse import urljoin

from bs4 import BeautifulSoup

from webapp.rules.cells import Direction, Placement, format_cell, parse_cell
from webapp.storage.sqlite.files import FILE_NAME


def sql(app, statement, *values):
    with closing(sqlite3.connect(app.config["DATA_DIR"] / FILE_NAME)) as connection, connection:
        return connection.execute(statement, values).fetchall()


def fields_of(form):
    fields = {}
    for control in form.select("input[name], select[name], textarea[name]"):
        if control.name == "select":
            option = control.select_one("[selected]") or control.option
            fields[control["name"]] = option["value"]
        elif control.name == "textarea":
            fields[control["name"]] = control.text.removeprefix("\r\n").removeprefix("\n")
        elif control.get("type") not in ("checkbox", "radio", "file") or control.has_attr(
            "checked"
        ):
            fields[control["name"]] = control.get("value", "")
    return fields


class Page:
    def __init__(self, visitor, response):
        self.visitor, self.response = visitor, response
        self.code, self.url = response.status_code, response.request.path
        self.soup = BeautifulSoup(response.text, "html.parser")
        if response.mimetype == "text/html":
            self._check()

    def _check(self):
        assert len(self.soup.select("h1")) == 1
        assert self.soup.title.text.removesuffix(" · Battleship").strip()
        assert "default-src 'none'" in self.response.headers["Content-Security-Policy"]
        assert self.response.headers["Cache-Control"] == "no-store"
        tags = self.soup.find_all()
        assert set(Counter(tag["id"] for tag in tags if tag.has_attr("id")).values()) == {1}
        for tag in tags:
            assert tag.name != "style"
            assert tag.name != "script" or (tag.has_attr("src") and not tag.text)
            assert not any(name == "style" or name.startswith("on") for name in tag.attrs)
            if tag.name == "form" and tag.get("method") == "post":
                assert tag.find("input", attrs={"name": "csrf_token"})["value"]
                assert tag.find("input", attrs={"name": ["key", "version"]})["value"]

    def all(self, selector):
        return self.soup.select(selector)

    def one(self, selector):
        (found,) = self.all(selector)
        return found

    def text(self, selector="main"):
        return " ".join(" ".join(found.text for found in self.all(selector)).split())

    def rows(self, table):
        """The text of each cell, without the row of headings."""
        rows = self.all(f"{table} tr")[1:]
        return [[" ".join(cell.text.split()) for cell in row.select("th, td")] for row in rows]

    @property
    def status(self):
        return self.one("[data-status]")["data-status"]

    def cells(self, grid, *states):
        cells = self.soup.find(id=grid).find_all("td")
        return [cell["data-cell"] for cell in cells if cell["data-state"] in states]

    def form(self, button, changes=()):
        """The address and fields that a button sends. It may be given by label or selector."""
        found = button
        if isinstance(button, str):
            labelled = [tag for tag in self.soup.find_all("button") if tag.text.strip() == button]
            found = (labelled or self.all(button))[0]
        form = self.one(f"#{found['form']}") if found.get("form") else found.find_parent("form")
        fields = fields_of(form) | (
            {found["name"]: found.get("value", "")} if found.has_attr("name") else {}
        )
        fields = {
            name: value for name, value in (fields | dict(changes)).items() if value is not None
        }
        return form["action"], fields

    def press(self, button, changes=(), **more):
        return self.visitor.post(*self.form(button, dict(changes) | more))

    def fire(self, cell):
        return self.press("Fire", cell=cell)

    def fire_all(self, cells):
        """Only the last page is fetched: drawing and reading each would be most of a test."""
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
    def __init__(self, app):
        self.app, self.client = app, app.test_client()

    def get(self, url, **options):
        return Page(self, self.client.get(url, follow_redirects=True, **options))

    def post(self, url, fields, **options):
        response = self.client.post(url, data=fields, follow_redirects=True, **options)
        assert all(hop.status_code == 303 for hop in response.history)
        return Page(self, response)

    def start(self, changes=(), url="/new", **more):
        return self.get(url).press("[name=start]", changes, **more)

    def hunt(self, picture, **options):
        """A solo game against a known fleet, drawn as in `boards.drawn`."""
        rows = picture.split()
        sizes = Counter(sorted("".join(rows).replace(".", "")))
        text = "\n".join([" ".join(sizes), " ".join(map(str, sizes.values())), *rows])
        verdict = self.get("/validate").press("Validate", text=text)
        return verdict.press("[name=start]", {"mode": "solo"} | options)

    def twin(self, app=None):
        """The same cookie in another window, or on a restarted server."""
        twin = Visitor(app or self.app)
        twin.client.set_cookie("battleship", self.client.get_cookie("battleship").value)
        return twin


def upload(visitor, contents, **more):
    files = [(io.BytesIO(data), name) for name, data in contents.items()]
    return visitor.get("/validate").press("Validate", files=files, **more)


def fleet_cells(app, page):
    """Reads the enemy fleet from the database, as no player could."""
    ((text,),) = sql(app, "SELECT record FROM games WHERE id = ?", page.url.split("/")[-1])
    record = json.loads(text)
    return [
        format_cell(cell)
        for (start, way), (_, size) in zip(record["layouts"][1], record["ships"], strict=True)
        for cell in Placement(parse_cell(start), Direction(way), size).cells
    ]


def win(app, page, misses=0):
    ships, unknown = fleet_cells(app, page), page.cells("target", "unknown")
    water = [cell for cell in unknown if cell not in ships]
    return page.fire_all(water[:misses] + [cell for cell in ships if cell in unknown])


# A 3×3 board with only the destroyer.
TINY = {"width": "3", "height": "3"} | {f"ships-{row}-omit": "y" for row in range(4)}
IN_ROWS = {f"ships-{row}-start": f"{letter}1" for row, letter in enumerate("ABCDE")}
IN_ROWS_CELLS = [
    f"{row}{col + 1}"
    for row, size in zip("ABCDE", (5, 4, 3, 3, 2), strict=True)
    for col in range(size)
]
