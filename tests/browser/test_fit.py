"""The battle and the setup each fit one screen, from a small phone to a laptop."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.helpers.browser import (
    PHONE,
    button,
    cell,
    move,
    reload,
)
from tests.helpers.site import IN_ROWS, win

NAMED = [(360, 640), (390, 664), (667, 375), (844, 390), (1366, 640), (360, 640)]
SIZES = [
    (w1 + (w2 - w1) * step // 5, h1 + (h2 - h1) * step // 5)
    for (w1, h1), (w2, h2) in pairwise(NAMED)
    for step in range(5)
]
# Lists what does not fit. Each part must be fully on the screen, with nothing over its middle.
# No frame or name may overflow, and a cell must be at least 24 pixels wide.
MISFITS = """parts => parts.flatMap(part => {
    const found = [...document.querySelectorAll(part)];
    const hidden = found.some(each => {
        const { left, top, right, bottom, width } = each.getBoundingClientRect();
        const onTop = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
        const inside = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
        return !(width && inside && each.contains(onTop));
    });
    return hidden || !found.length ? [part] : [];
}).concat([...document.querySelectorAll(".sea, html, .roster bdi, h1")]
    .filter(each => each.scrollWidth > each.clientWidth + 1)
    .map(each => `${each.className || each.tagName} overflows`))
.concat(document.querySelector("td").getBoundingClientRect().width < 24 ? ["small cells"] : [])"""
devices = pytest.mark.parametrize("device", [PHONE, {}], ids=["touch", "mouse"])


def misfits(page, *parts, sizes=SIZES):
    found = {}
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        faults = page.evaluate(MISFITS, parts)
        if faults:
            found[width, height] = faults
    return found


@devices
def test_the_whole_battle_and_its_ending_show_without_scrolling(app, ann, window, device):
    game = ann.start(level="admiral").fire("A1")
    page = window(game.url, ann, **device)
    boards = ("#target td", "#fleet td", "h1", ".log .yours", ".log .theirs", "#sound")
    assert misfits(page, *boards, ".roster li", ".controls > :last-child") == {}
    assert page.locator("#typed").is_visible() == (not device)
    win(app, game)
    page.reload()
    expect(page.locator(".ending")).to_contain_text("%")
    assert misfits(page, "#target td", "h1", ".margin", ".onward .button", ".ladder li") == {}


@devices
@pytest.mark.parametrize("mode", ["computer", "friend"])
def test_the_board_shuffle_and_start_show_together(window, device, mode):
    page = window(f"/new?mode={mode}", **device)
    assert misfits(page, "#fleet td", "[name=shuffle]", "[name=start]") == {}


@pytest.mark.parametrize("language", ["de", "ru"])
def test_the_long_languages_fit_the_same_phones(app, ann, window, language):
    game = ann.start(level="admiral").fire("A1")
    page = window(game.url, ann, locale=language, **PHONE)
    parts = ("#target td", "#fleet td", "h1", ".log p", ".roster li", ".controls > :last-child")
    assert misfits(page, *parts, sizes=NAMED[:4]) == {}
    page.goto(win(app, game).url)
    assert misfits(page, "#target td", "h1", ".onward .button", ".ladder li", sizes=NAMED[:4]) == {}
    page.goto("/new?mode=friend")
    assert misfits(page, "#fleet td", "[name=shuffle]", "[name=start]", sizes=NAMED[:4]) == {}


def test_the_joining_form_fits_too(ann, window):
    link = ann.start(mode="friend", player="Bartholomew").one("#invite")["href"]
    page = window(link.removeprefix("http://localhost"), **PHONE)
    assert misfits(page, "#fleet td", "[name=shuffle]", "[name=start]", "#player") == {}


@pytest.mark.parametrize("size", [NAMED[0], NAMED[2]], ids=str)
def test_nothing_jumps_between_shots_hints_and_refusals(ann, window, size, complaints):
    game = ann.start(url="/new?preset=russian")
    page = window(game.url, ann, viewport={"width": size[0], "height": size[1]})
    where = """() => [...document.querySelectorAll("#target, #fleet, .log, .rosters, .controls")]
        .map(each => JSON.stringify(each.getBoundingClientRect()))"""
    before = page.evaluate(where)
    for _ in range(12):
        with move(page):
            page.locator("#target button").first.click()
        assert page.evaluate(where) == before
    with move(page):
        button(page, "Hint").click()
    assert page.evaluate(where) == before
    page.fill("#typed", "z99")
    page.keyboard.press("Enter")
    expect(page.locator("[data-notice]")).to_contain_text("off the board")
    expect(page.locator("[data-notice]")).to_be_in_viewport()
    assert page.evaluate(where) == before
    complaints[:] = [each for each in complaints if "422" not in each]


@pytest.mark.parametrize("size", NAMED[1:], ids=str)
def test_a_large_board_scrolls_in_its_frame_with_the_last_answer_in_view(ann, window, size):
    game = ann.start(width="26", height="26").fire("Z26")
    page = window(game.url, ann, viewport={"width": size[0], "height": size[1]})
    for part in (".log", "#fleet", ".attack .sea", "#target .latest"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.95)
    assert cell(page, "Z26").bounding_box()["width"] >= 24


def test_a_long_refusal_does_not_cover_the_board(new_game, complaints):
    page = new_game(viewport=PHONE["viewport"], locale="de")
    page.fill("#typed", "z99")
    page.keyboard.press("Enter")
    expect(page.locator("[data-notice]")).to_contain_text("J10")
    notice, board = (page.locator(each).bounding_box() for each in ("[data-notice]", "#target"))
    assert notice["height"] > 20  # It has two lines.
    assert notice["y"] + notice["height"] <= board["y"] + 1
    complaints[:] = [each for each in complaints if "422" not in each]


def test_the_question_before_resigning_is_on_the_screen_and_any_other_press_closes_it(new_game):
    page = new_game(**PHONE)
    button(page, "Resign").tap()
    expect(button(page, "Yes, resign")).to_be_in_viewport(ratio=1)
    page.get_by_text("No, go back").tap(force=True)
    expect(button(page, "Yes, resign")).to_be_hidden()


def test_with_large_text_the_page_scrolls_and_no_words_are_cut(ann, window):
    game = ann.start().fire("A1")
    page = window(game.url, ann, viewport={"width": 360, "height": 640})
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    reload(page)
    cut = """[...document.querySelectorAll("html, h1, .log span, .roster bdi, .button")]
        .filter(each => each.scrollWidth > each.clientWidth + 1)
        .map(each => each.outerHTML.slice(0, 60))"""
    assert page.evaluate("getComputedStyle(document.body).fontSize") == "32px"
    assert page.evaluate(cut) == []
    with move(page):
        cell(page, "J10").click()


def test_long_names_and_an_offer_of_a_rematch_still_fit(ann, bob, window):
    host = ann.start(mode="friend", player="Bartholomew Fitzgerald")
    guest = bob.get(host.one("#invite")["href"]).press("[name=start]", player="W" * 24)
    host.reload().fire("A1")
    guest.reload().fire("A1").press("Yes, resign").press("Rematch")
    page = window(host.url, ann, **PHONE)
    assert misfits(page, "#target td", ".onward .button", ".offer .button") == {}


def test_a_setup_fault_hides_nothing_that_is_needed_to_fix_it(window):
    page = window("/new", **PHONE)
    page.click(".typed summary")
    page.fill("#ships-0-start", "J9")
    page.keyboard.press("Enter")
    message = page.locator(".launch .error")
    expect(message).to_contain_text("Carrier runs off the board")
    expect(message).to_be_in_viewport(ratio=1)
    assert page.evaluate(MISFITS, ["#ships-0-start"]) == []
    page.evaluate("scrollTo(0, 0)")
    assert page.evaluate(MISFITS, [".masthead a", "#fleet td", "[name=shuffle]"]) == []


def test_a_sinking_is_never_cut_short_in_the_log(ann, bob, window):
    name = "W" * 24
    host = ann.start(IN_ROWS, mode="friend", turn="again", player=name, **{"ships-4-title": name})
    guest = bob.get(host.one("#invite")["href"]).press("[name=start]", IN_ROWS)
    host.reload().fire_all(["A1", "E1", "E2", "D1", "D2", "D3", "J9"])
    page = window(guest.url, bob, **PHONE)
    sinkings = page.locator(".log .sunk")
    expect(sinkings).to_have_text([f"E2 sank your {name}!", "D3 sank your Submarine!"])
    for sinking in sinkings.all():
        expect(sinking).to_be_in_viewport(ratio=1)
        assert sinking.evaluate("each => each.scrollWidth <= each.clientWidth")


def test_an_offer_of_a_rematch_puts_decline_where_no_control_was(ann, bob, window):
    host = ann.start(mode="friend", player="Ann")
    guest = bob.get(host.one("#invite")["href"]).press("[name=start]", player="W" * 24)
    over = guest.press("Yes, resign")
    places = """[...document.querySelectorAll("main .button")]
        .map(each => JSON.stringify(each.getBoundingClientRect()))"""
    sizes = [(320, 568), (360, 640), (412, 915), (667, 375), (844, 340), (1366, 640)]
    page = window(host.url, ann, **PHONE)

    def controls():
        for width, height in sizes:
            page.set_viewport_size({"width": width, "height": height})
            yield set(page.evaluate(places))

    before = list(controls())
    over.press("Rematch")
    reload(page)
    for old, new in zip(before, controls(), strict=True):
        assert (old - new, len(new - old)) == (set(), 1)
