import pytest
from playwright.sync_api import expect

from tests.helpers.browser import (
    PHONE,
    button,
    forget_press,
    settle,
    wait_for,
)
from tests.helpers.zips import zipped

VALID, SHORT = b"a\n2\naa\n..\n", b"a\n2\na.\n..\n"


def choose(page, contents):
    files = [{"name": n, "mimeType": "text/plain", "buffer": data} for n, data in contents.items()]
    page.set_input_files("#files", files)


def click(page, label):
    forget_press(page)  # This control may have appeared where the last one was.
    button(page, label).click()
    settle(page)


@pytest.mark.parametrize("cached", [False, True], ids=["reloaded", "kept for Back"])
def test_a_teacher_uploads_edits_plays_and_goes_back(request, window, cached):
    browser = request.getfixturevalue("caching_chromium" if cached else "chromium")
    page = window("/validate", browser=browser, **PHONE)
    choose(page, {"a.txt": VALID, "b.txt": SHORT, "c.pdf": b"%PDF-" + b"x" * 5_000_000})
    page.fill("#text", "left over")
    page.check("[name=strict]")
    click(page, "Check")
    rows = page.locator("tr[data-verdict] .verdict")
    expect(rows).to_have_text(["invalid", "cannot be read", "valid"])
    expect(page.locator(".lead")).to_be_in_viewport()
    click(page, "b.txt")
    click(page, "Edit in the box")
    expect(page.locator("#text")).to_be_focused()
    expect(page.locator("#text")).to_have_value(SHORT.decode())
    page.fill("#text", VALID.decode())
    click(page, "Check")
    expect(rows).to_have_text(["cannot be read", "valid", "valid"])
    click(page, "Play this file")
    wait_for(page, "[data-game]")

    page.evaluate("history.back()")
    expect(page.locator(".result h2")).to_have_text("b.txt (edited): valid")
    expect(page.locator("[name=strict]")).to_be_checked()
    page.evaluate("history.go(-2)")
    expect(page.locator(".opened h2")).to_have_text("b.txt: invalid")
    expect(page.locator("#text")).to_have_value("left over")


def test_ticking_strict_judges_the_table_again_and_a_refusal_outlasts_a_reload(window, complaints):
    page = window("/validate")
    choose(page, {"a.txt": VALID, "b.txt": VALID.upper()})
    click(page, "Check")
    page.check("[name=strict]")
    expect(page.locator(".lead")).to_have_text("1 of 2 passed the strict check.")
    choose(page, {"c.zip": zipped({f"{n}.txt": VALID for n in range(201)})})
    click(page, "Check")
    expect(page.locator(".results .error")).to_contain_text("more than 200")
    page.reload()
    expect(page.locator(".lead")).to_contain_text("1 of 2")
    assert "413" in complaints.pop()


def test_too_much_is_refused_before_it_is_sent(window, link):
    page = window("/validate")
    for contents, words in [
        ({f"{n}.txt": VALID for n in range(201)}, "too many files: 201"),
        ({"class.zip": b"x" * 4_200_000}, "up to 4,096 KB"),
    ]:
        choose(page, contents)
        expect(page.locator("#files-error")).to_contain_text(words)
        click(page, "Check")
    assert link.posts == []


@pytest.mark.parametrize("size", [(360, 640), (1280, 720)], ids=["phone", "laptop"])
@pytest.mark.parametrize("scripts", [True, False], ids=["scripts", "no scripts"])
def test_opening_the_last_visible_row_shows_its_details(window, size, scripts):
    viewport = {"width": size[0], "height": size[1]}
    page = window("/validate", viewport=viewport, java_script_enabled=scripts)
    choose(page, {f"{n:02}.txt": SHORT for n in range(40)})
    page.press(".entry .primary", "Enter")
    row = page.locator("#row-25 button")
    row.evaluate("(button) => button.scrollIntoView({ block: 'end' })")
    page.keyboard.press("Shift")  # Any other key ends a double press.
    row.press("Enter")
    expect(page.locator(".opened .problems")).to_be_in_viewport(ratio=1)
    expect(row).to_be_in_viewport()
    page.keyboard.press("Shift")
    row.press("Enter")
    expect(page.locator(".opened")).to_have_count(0)
    expect(row).to_be_in_viewport()
