"""Nothing is lost or misplaced when a player acts while the page is waiting for the server."""

import pytest
from playwright.sync_api import expect

from tests.helpers.browser import (
    button,
    cell,
    in_rows,
    reload,
    settle,
    ships,
    start,
    visit,
    wait_for,
)


@pytest.fixture
def options(window, ann):
    page = in_rows(window, ann, viewport={"width": 1280, "height": 1400})
    page.click(".options summary")
    page.click(".typed summary")
    return page


def test_a_preview_is_not_written_into_the_field_being_typed_in(options, link):
    with link.held():
        options.check("#no_touch")
        options.fill("#ships-0-title", "Iron ")
    settle(options)
    options.keyboard.press("Enter")
    settle(options)
    options.keyboard.type("Duke")
    start(options)
    expect(options.locator(".roster bdi").first).to_have_text("Iron Duke")


@pytest.mark.parametrize("label", ["Quick", "Shuffle", "Add a ship"])
def test_what_is_entered_just_after_a_button_outlasts_it(options, link, label):
    with link.held():
        options.check("#name_hits")  # This makes the button wait in the queue.
        button(options, label).click()
        options.check("[name=turn][value=again]")
        options.fill("#width", "12")
        options.keyboard.press("Tab")
    settle(options)
    expect(options.locator("[name=turn][value=again]")).to_be_checked()
    expect(options.locator("#fleet td")).to_have_count(72 if label == "Quick" else 120)
    expect(options.locator("#height")).to_be_focused()
    options.keyboard.press("Tab")
    expect(options.locator("#height")).to_have_value("6" if label == "Quick" else "10")


def test_a_start_cell_typed_just_after_leave_out_stays_with_its_ship(options, link):
    with link.held():
        options.check("#ships-0-omit")
        options.fill("#ships-2-start", "H")
    settle(options)
    options.keyboard.type("3\n")
    expect(options.locator("#fleet [data-cell=H3]")).to_have_attribute(
        "aria-label", "H3, ship, Cruiser"
    )


def test_ships_placed_faster_than_the_previews_stay_drawn_and_start_waits_for_them(options, link):
    options.evaluate("""() => document.addEventListener("updated", () => setTimeout(() => {
        const drawn = document.querySelectorAll("#fleet [data-cell$='6'] .ship").length;
        window.fewest = Math.min(window.fewest ?? 9, drawn);
    }))""")
    with link.held():
        for row in "ACE":
            cell(options, f"{row}1", "fleet").drag_to(cell(options, f"{row}6", "fleet"))
    assert (len(ships(options)), options.evaluate("window.fewest")) == (17, 3)
    with link.held():
        button(options, "Quick").click()
        options.click("[name=start]")
    expect(options.locator("#target td")).to_have_count(36)


def test_a_shot_after_a_hint_and_a_hint_after_a_shot_both_count(new_game, link):
    page = new_game()
    with link.held():
        button(page, "Hint").click()
        cell(page, "A1").click()
    expect(page.locator(".game-head")).to_contain_text("1 shot")
    with link.held():
        cell(page, "B2").click()
        button(page, "Hint").click()
    expect(page.locator(".suggested")).to_have_count(1)
    expect(page.locator(".game-head")).to_contain_text("2 shots")


def test_an_answer_goes_to_the_cell_that_was_showing_and_undo_puts_it_back(window, link):
    page = window("/adviser")
    with link.held():
        cell(page, "B2").click()
        button(page, "Miss").click()
        cell(page, "J9").click()
    expect(page.locator(".answers")).to_have_text("B2 miss")
    expect(page.locator("#cell")).to_have_value("J9")
    button(page, "Undo the last answer").click()
    expect(page.locator("#cell")).to_have_value("B2")
    button(page, "Hit").click()
    expect(page.locator(".answers")).to_have_text("B2 hit")


def test_an_answer_given_behind_an_undo_goes_to_the_undone_cell(window, link):
    page = window("/adviser")
    button(page, "Miss").click()
    expect(page.locator(".answers li")).to_have_count(1)
    with link.held():
        cell(page, "B2").click()
        for label in ("Miss", "Undo the last answer", "Hit"):
            button(page, label).click()
    expect(page.locator(".answers li").last).to_have_text("B2 hit")


def test_an_answer_lost_offline_is_reported(window, complaints):
    page = window("/adviser")
    page.context.set_offline(True)
    button(page, "Miss").click()
    expect(page.locator("#toast")).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    expect(page.locator("#toast")).to_contain_text("“Miss” did not work.")
    complaints[:] = [each for each in complaints if "net::ERR" not in each]


def test_a_tap_on_the_board_just_after_a_preset_turns_the_ship_that_is_then_there(options, link):
    with link.held():
        button(options, "Quick").click()
        cell(options, "E1", "fleet").click()
    assert ships(options) == ["C1", "C2", "C3", "D1", "D2", "D3", "E1", "F1"]


def test_the_setup_form_outlasts_a_reload_and_a_look_at_the_rules(options):
    button(options, "Quick").click()
    settle(options)
    options.check("[value=hard]")
    cell(options, "C1", "fleet").drag_to(cell(options, "B2", "fleet"))
    options.fill("#ships-1-title", "Nautilus")
    for leave in (options.reload, lambda: (options.click("footer a"), options.go_back())):
        leave()
        expect(options.locator("#fleet td")).to_have_count(36)
        assert ships(options) == ["B2", "B3", "B4", "D1", "D2", "D3", "E1", "E2"]
        expect(options.locator("[value=hard]")).to_be_checked()
        expect(options.locator("#ships-1-title")).to_have_value("Nautilus")
    visit(options, "/new?preset=russian")
    assert len(ships(options)) == 20


def test_pasted_text_outlasts_a_reload_and_back(window):
    page = window("/validate")
    page.fill("#text", "a\n1\na")
    page.reload()
    expect(page.locator("#text")).to_have_value("a\n1\na")
    button(page, "Check").click()
    wait_for(page, "[data-verdict=valid]")
    page.go_back()
    expect(page.locator("[data-verdict]")).to_have_count(0)
    expect(page.locator("#text")).to_have_value("a\n1\na")


def test_the_draft_outlasts_a_link_within_the_page(window):
    # A busy Chromium holds this event until its next frame, which may come after the reload.
    never = "addEventListener('hashchange', event => event.stopImmediatePropagation())"
    page = window("/new", script=never)
    button(page, "Shuffle").click()
    placed = ships(page)
    page.locator(".skip").press("Enter")
    reload(page)
    assert ships(page) == placed
