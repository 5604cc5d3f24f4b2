"""A script's move is answered in one request, and often with only what it changed."""

import re
from random import Random

import pytest
from lxml import etree

from tests.helpers.elements import find, parse_html
from tests.helpers.site import IN_ROWS, TINY, Page, sql

IN_PLACE = {"X-In-Place": "1"}
CROWDED = {"width": "5", "height": "5", "ships-0-omit": "y"}


def send(page, button, **changes):
    url, fields = page.form(button, changes | {"key": None})
    return page.visitor.client.post(url, data=fields, headers=IN_PLACE)


def content(page):
    """Returns the title and the HTML, without the parts that differ between any two answers."""
    html = re.sub(
        r'name="(key|csrf_token)"[^>]*| steady',
        "",
        etree.tostring(page.root.find(".//main"), encoding=str),
    )
    return page.text("title"), html.split()


def replace(page, selector, new):
    (old,) = find(page.root, selector)
    new.tail = old.tail
    old.getparent().replace(old, new)


def apply(response, page):
    """Applies an answer to the page, as update.js does."""
    update = parse_html(response.text)
    if not find(update, "[data-update]"):
        return Page(page.visitor, response)
    for part in find(update, "main > [id]"):
        replace(page, f"#{part.get('id')}", part)
    for cell in find(update, "td"):
        grid = next(cell.iterancestors("table")).get("id")
        replace(page, f"#{grid} [data-cell={cell.get('data-cell')}]", cell)
    version = update.find(".//main").get("data-version")
    find(page.root, "[data-game]")[0].set("data-version", version)
    for field in page.all("[name=version]"):
        field.node.set("value", version)
    return page


@pytest.mark.parametrize(
    "setup",
    [
        CROWDED,
        CROWDED | {"mode": "solo"},
        CROWDED | {"turn": "again", "name_hits": "y", "level": "hard"},
        {"width": "6", "height": "6", "ships-0-omit": "y", "ships-1-omit": "y", "no_touch": "y"},
    ],
)
def test_an_updated_page_is_the_same_as_a_reloaded_page(ann, setup):
    rng, updates = Random(0), 0
    for _ in range(2):
        page = ann.start(setup)
        while page.status == "your-turn":
            cell = rng.choice(page.cells("target", "unknown"))
            response = send(page, "Hint") if rng.random() < 0.05 else send(page, "Fire", cell=cell)
            updates += "data-update" in response.text
            updated, page = apply(response, page), page.reload()
            assert content(updated) == content(page)
    assert updates > 10


def test_a_wreck_is_drawn_when_a_later_miss_or_hit_proves_where_it_lay(ann):
    page = ann.hunt("aa.. bbb. ....").fire_all(["A1", "B2", "A2"])
    assert page.all("#target .unproven")
    for cell in ("A3", "B3", "C2", "C1", "B4"):
        updated, page = apply(send(page, "Fire", cell=cell), page), page.reload()
        assert content(updated) == content(page)
    assert page.all("#target svg.sunk")


def test_an_ordinary_shot_sends_a_few_cells_and_nothing_of_the_enemy(ann):
    page = ann.start(IN_ROWS).fire("J1")
    update = parse_html(send(page, "Fire", cell="J3").text)
    assert [cell.get("data-cell") for cell in find(update, "#target td")] == ["J1", "J3"]
    assert (len(find(update, "#fleet td")), find(update, "form")) == (2, [])


def test_a_form_with_a_key_still_gets_its_303_and_fires_once(app, ann):
    url, fields = ann.start().form("Fire", {"cell": "A1"})
    answers = [ann.client.post(url, data=fields, headers=IN_PLACE) for _ in range(2)]
    assert [each.status_code for each in answers] == [303, 303]
    assert sql(app, "SELECT version FROM games") == [(2,)]


def test_other_moves_get_the_whole_page_in_one_request(ann, bob):
    salvo = ann.start(url="/new?preset=salvo")
    hinted = Page(ann, send(salvo, "Hint", cell="B2"))
    assert [box["value"] for box in hinted.all("#target [checked]")] == ["B2"]
    assert Page(ann, send(hinted, "Fire", cell="A1 A2 A3 A4 A5")).text(".tally")[:6] == "1 turn"

    invitation = ann.start(TINY, mode="friend")
    bob.get(invitation.one("#invite")["href"]).press("[name=start]")
    assert Page(ann, send(invitation.reload(), "Fire", cell="A1")).status == "waiting"

    placing = ann.start(TINY, mode="hotseat").press("I have the device")
    turn = placing.press("[name=start]").press("I have the device")
    assert Page(ann, send(turn, "Fire", cell="A1")).text("h1") == "Turn over"

    adviser = Page(ann, send(ann.get("/adviser"), "Miss"))
    assert content(adviser) == content(ann.get("/adviser"))
