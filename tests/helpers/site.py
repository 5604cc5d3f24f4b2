"""A browser without JavaScript, over Flask's test client. It checks every page that it gets."""

import io
import json
import sqlite3
from collections import Counter
from contextlib import closing
from urllib.parse import urljoin

from tests.helpers.elements import Element, parse_html
from webapp.rules.cells import Direction, Placement, format_cell, parse_cell
from webapp.storage.sqlite.files import FILE_NAME


def sql(app, statement, *values):
    with closing(sqlite3.connect(app.config["DATA_DIR"] / FILE_NAME)) as connection, connection:
        return connection.execute(statement, values).fetchall()


def fields_of(form):
    """Returns the fields that a browser sends for this form, without the pressed button."""
    fields = {}
    for control in form.select("[name]"):
        if control.name == "select":
            option = control.select_one("[selected]") or control.option
            fields[control["name"]] = option["value"]
        elif control.name == "textarea":
            fields[control["name"]] = control.text.removeprefix("\r\n").removeprefix("\n")
        elif control.name == "input":
            needs_tick = control.get("type") in ("checkbox", "radio", "file")
            if control.has_attr("checked") or not needs_tick:
                fields[control["name"]] = control.get("value", "")
    return fields


class Page:
    def __init__(self, visitor, response):
        self.visitor, self.response = visitor, response
        self.code, self.url = response.status_code, response.request.path
        self.root = parse_html(response.text)
        if response.mimetype == "text/html":
            self._check()

    def _check(self):
        """Checks the rules that every page must follow."""
        find = self.root.node.xpath
        assert len(find("//h1")) == 1
        assert self.root.title.text.removesuffix(" · Battleship").strip()
        assert "default-src 'none'" in self.response.headers["Content-Security-Policy"]
        assert self.response.headers["Cache-Control"] == "no-store"
        assert set(Counter(find("//@id")).values()) == {1}
        assert not find("//style | //script[not(@src) or text()]")
        assert not find("//@style | //@*[starts-with(name(), 'on')]")
        for form in self.all("form[method=post]"):
            assert form.select_one("input[name=csrf_token]")["value"]
            assert form.select_one("input[name=key], input[name=version]")["value"]

    def all(self, selector):
        return self.root.select(selector)

    def one(self, selector):
        (found,) = self.all(selector)
        return found

    def text(self, selector="main"):
        return " ".join(" ".join(found.text for found in self.all(selector)).split())

    def rows(self, table):
        """Returns the text of each cell, without the row of headings."""
        rows = self.all(f"{table} tr")[1:]
        return [[" ".join(cell.text.split()) for cell in row.select("th, td")] for row in rows]

    @property
    def status(self):
        return self.one("[data-status]")["data-status"]

    def cells(self, grid, *states):
        cells = self.one(f"#{grid}").select("td")
        return [cell["data-cell"] for cell in cells if cell["data-state"] in states]

    def form(self, button, changes=()):
        """Returns the address and the fields that a button sends.

        The button is a label, a selector or an element. A change to None removes a field.
        """
        if isinstance(button, str):
            button = self._button(button)
        form = self.one(f"#{button['form']}") if button.get("form") else button.find_parent("form")
        fields = fields_of(form)
        if button.has_attr("name"):
            fields[button["name"]] = button.get("value", "")
        fields.update(changes)
        return form["action"], {name: value for name, value in fields.items() if value is not None}

    def _button(self, label):
        labelled = self.root.node.xpath("//button[normalize-space() = $label]", label=label)
        return Element(labelled[0]) if labelled else self.all(label)[0]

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
        """Starts a solo game against a known fleet, which is drawn as in `boards.drawn`."""
        rows = picture.split()
        sizes = Counter(sorted("".join(rows).replace(".", "")))
        text = "\n".join([" ".join(sizes), " ".join(map(str, sizes.values())), *rows])
        verdict = self.get("/validate").press("Validate", text=text)
        return verdict.press("[name=start]", {"mode": "solo"} | options)

    def twin(self, app=None):
        """Returns a visitor with the same cookie, as in another window or after a restart."""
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
# On that board: the host's ship on the setup form, and the guest's ship on the placing form.
TOP, BOTTOM = {"ships-4-start": "A1"}, {"ships-0-start": "C2"}
IN_ROWS = {f"ships-{row}-start": f"{letter}1" for row, letter in enumerate("ABCDE")}
IN_ROWS_CELLS = [
    f"{row}{col + 1}"
    for row, size in zip("ABCDE", (5, 4, 3, 3, 2), strict=True)
    for col in range(size)
]
