"""Every page is fully translated, and still fits a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.helpers.browser import PHONE, cell, move, ready
from tests.helpers.languages import MARKUP, PSEUDO, walk, write_pseudo_language
from webapp.play.modes.paired import STRANGER_NAMES

pytestmark = pytest.mark.usefixtures("noon")

# Everything that a reader sees or hears, apart from commands, links, files and the menu.
WORDS = """
    (//text() | //@aria-label | //@placeholder | //@alt | //@abbr | //input[@type='text']/@value
     | //@*[starts-with(name(), 'data-say')] | //meta[contains(@name, 'description')]/@content)
    [not(ancestor::code | ancestor::pre[not(@id)] | ancestor::textarea | ancestor::option[@lang])]
    [not(ancestor::*[@id='room-code'])]
"""
NOT_ENGLISH = re.compile(r"\{\w+\}|\S*localhost\S*|\S+\.(txt|pdf)|\b(Bob|Ann)\b")
# Lists the text that is off the screen or clipped, and each word that is broken in the middle.
# The site uses the device's own font, so this measures in a very wide one, whatever is installed.
OVERFLOW = """width => {
    document.body.style.fontFamily = "'DejaVu Sans', Verdana";
    document.querySelectorAll("details:not(.confirm)").forEach(each => each.open = true);
    const faults = document.documentElement.scrollWidth > width ? ["it scrolls sideways"] : [];
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const range = document.createRange();
    while (texts.nextNode()) {
        const [text, parent] = [texts.currentNode, texts.currentNode.parentElement];
        if (!text.data.trim() || parent.closest(".sea, .link, pre, svg, textarea")) continue;
        const frames = [];
        for (let each = parent; each; each = each.parentElement) frames.push(each);
        const isUnseen = frames.some(each => getComputedStyle(each).clipPath === "inset(50%)");
        if (isUnseen || !parent.checkVisibility()) continue;
        range.selectNodeContents(text);
        const { left, right } = range.getBoundingClientRect();
        for (const frame of frames) {
            const box = frame.getBoundingClientRect();
            const clips = getComputedStyle(frame).overflowX !== "visible";
            const holds = clips || frame.matches("button, .button, th, td, li, html");
            if (holds && (left < box.left - 1 || right > box.right + 1))
                faults.push(`cut off: ${text.data.trim()}`);
        }
        for (const word of text.data.matchAll(/[\\p{Lu}\\p{Ll}\\p{sc=Arabic}]{2,}/gu)) {
            range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            const tops = [...range.getClientRects()].map(box => Math.round(box.top));
            if (new Set(tops).size > 1) faults.push(`broken: ${word[0]}`);
        }
    }
    const pen = new OffscreenCanvas(1, 1).getContext("2d");
    for (const field of document.querySelectorAll("select, input[placeholder]")) {
        const { font, paddingLeft, paddingRight } = getComputedStyle(field);
        const [shown, arrow] = field.options ? [field.options[0].text, 20] : [field.placeholder, 0];
        const room = field.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight) - arrow;
        pen.font = font;
        if (field.checkVisibility() && pen.measureText(shown).width > room + 1)
            faults.push(`cut off: ${shown}`);
    }
    return [...new Set(faults)];
}"""


@pytest.fixture
def overflow(window):
    """Returns a function that lays out a visitor's page on phones, and lists what overflows."""
    phone = window("/how-to-play", **PHONE)

    def lay_out(page, sizes=((360, 640),)):
        phone.set_content(re.sub(r"<script .*?</script>", "", page.response.text))
        faults = []
        for width, height in sizes:
            phone.set_viewport_size({"width": width, "height": height})
            faults += [f"{width} px, {fault}" for fault in phone.evaluate(OVERFLOW, width)]
        return faults

    return lay_out


def test_a_made_up_language_leaves_no_english_and_no_overflow(make_app, tmp_path, overflow):
    app = make_app(TRANSLATIONS=write_pseudo_language(tmp_path / "translations"))
    faults = {}
    for name, page in walk(app, PSEUDO):
        words = NOT_ENGLISH.sub("", " ".join(page.root.xpath(WORDS)))
        assert MARKUP in words
        assert "<ι" not in page.response.text
        assert "&amp;" not in words  # Nothing is escaped twice.
        faults[name] = re.findall("[A-Za-z]{2,}", words) + overflow(page)
    assert {name: found for name, found in faults.items() if found} == {}


@pytest.mark.parametrize("language", ["de", "ru"])
def test_the_long_languages_fit_a_phone(app, overflow, language):
    sizes = [(320, 568), (360, 640), (667, 375)]
    faults = {name: overflow(page, sizes) for name, page in walk(app, language)}
    assert {name: found for name, found in faults.items() if found} == {}


def test_a_strangers_name_shows_whole_in_every_language(app, ann, bob, window):
    for each in (ann, bob):
        each.start(url="/opponent")
    _, battle = (each.get("/opponent").press("Ready") for each in (ann, bob))
    names = [
        language.catalogue.gettext(name)
        for language in app.extensions["languages"]
        for name in STRANGER_NAMES.values()
    ]
    cut = """(shown, names) => names.filter(name => {
        shown.textContent = name;
        return shown.scrollWidth > shown.clientWidth;
    })"""
    assert window(battle.url, bob, **PHONE).locator(".byline bdi").evaluate(cut, names) == []


def test_in_arabic_the_page_is_mirrored_and_the_board_is_not(new_game):
    page = new_game(locale="ar-EG")

    def x(selector):
        return page.locator(selector).first.bounding_box()["x"]

    assert x(".brand") > x(".masthead nav")
    assert x("#target [data-cell=A1]") < x("#target [data-cell=A2]")
    page.fill("#typed", "в٧")
    with move(page):
        page.keyboard.press("Enter")
    expect(cell(page, "B7")).to_have_class(re.compile("latest"))
    expect(page.locator(".log .yours")).to_contain_text("B7")


def test_the_menu_keeps_a_draft_and_the_scripts_speak_the_new_language(window):
    page = window("/new?mode=friend")
    with page.expect_response("**/new?sent"):
        page.fill("#player", "Zoé")
        page.keyboard.press("Enter")
    page.select_option("[name=language]", "fr")
    with page.expect_navigation():
        page.click(".languages button")
    ready(page)
    expect(page.locator("#player")).to_have_value("Zoé")
    page.locator("#fleet td:has([data-hull='0'])").press("Enter")
    expect(page.locator("#toast")).to_contain_text("Porte-avions")


def test_a_shot_behind_the_menu_does_not_make_the_new_page_out_of_date(new_game, link):
    page = new_game()
    page.select_option("[name=language]", "fr")
    with page.expect_navigation(), link.held():
        page.click(".languages button")
        cell(page, "A1").click()
    ready(page)
    assert link.posts == ["/language"]


def test_a_change_of_language_that_is_lost_is_reported(window, complaints):
    page = window("/how-to-play")
    page.context.set_offline(True)
    page.click(".languages button")
    expect(page.locator("#toast")).to_contain_text("did not work")
    complaints[:] = [each for each in complaints if "net::ERR" not in each]


def test_the_advisers_field_shows_a_whole_square_beside_a_long_label(window):
    page = window("/adviser?cell=D10", locale="de", viewport={"width": 320, "height": 568})
    expect(page.locator("#cell")).to_have_value("D10")
    assert page.locator("#cell").evaluate("field => field.scrollWidth <= field.clientWidth")


def test_after_back_the_menu_shows_the_new_language(window):
    page = window("/how-to-play")
    page.click(".brand")
    ready(page)
    page.select_option("[name=language]", "fr")
    with page.expect_navigation():
        page.click(".languages button")
    page.go_back()
    ready(page)
    expect(page.locator("[name=language]")).to_have_value("fr")


def test_a_page_keeps_its_language_and_its_notices_after_a_change_in_another_tab(
    ann, window, site, complaints
):
    game = ann.start()
    page = window(game.url, ann)
    page.context.add_cookies([{"name": "battleship-language", "value": "ar", "url": site}])
    game.fire("J10")
    cell(page, "A1").click()
    expect(page.locator("[data-notice]")).to_contain_text("out of date")
    page.reload()
    expect(page.locator("html")).to_have_attribute("dir", "rtl")
    complaints[:] = [each for each in complaints if "409" not in each]
