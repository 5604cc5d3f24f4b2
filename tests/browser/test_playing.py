import re

from playwright.sync_api import expect

from tests.helpers.browser import (
    ANIMATED,
    PHONE,
    RETRY_MS,
    cell,
    move,
    ready,
    reload,
    settle,
    shorter_timers,
    speed_up_animations,
    start,
    status,
    wait_for,
)

# Waits until the game has left this version. Returns the new version, the status, and the middle
# of one open cell.
NEXT_TURN = """async ([version, index]) => {
    const game = () => document.querySelector("[data-game]").dataset;
    await new Promise((resolve, reject) => {
        const check = () => game().version !== version && resolve();
        document.addEventListener("updated", check);
        setTimeout(() => reject(new Error("The shot was not answered.")), 30000);
        check();
    });
    const box = [...document.querySelectorAll("#target button")].at(index)?.getBoundingClientRect();
    return [game().version, game().status, box && [box.x + box.width / 2, box.y + box.height / 2]];
}"""
GRID_BOX = "document.querySelector('#target').getBoundingClientRect().toJSON()"


def turns(page, index):
    """Yields the position of the open cell with this index, once a turn, until the game is over.

    A press at a position is much cheaper than a press on a locator, and never scrolls the page.
    """
    version = None
    while True:
        version, state, position = page.evaluate(NEXT_TURN, [version, index])
        if state != "your-turn":
            return
        yield position


def assert_over(page):
    assert status(page) in ("won", "lost")
    expect(page.locator("#review")).to_be_visible()


def test_a_whole_game_by_mouse_never_reloads_or_scrolls(new_game):
    page = new_game(viewport={"width": 1280, "height": 640}, **ANIMATED)
    page.evaluate("window.sameDocument = true; scrollTo(0, 40)")
    for position in turns(page, 0):
        page.mouse.click(*position)
    assert_over(page)
    assert page.evaluate("[window.sameDocument, scrollY]") == [True, 40]


def test_a_whole_game_by_touch_keeps_the_grid_and_the_result_in_sight(new_game):
    page = new_game(**PHONE, **ANIMATED)
    grid = page.evaluate(GRID_BOX)
    for position in turns(page, -1):
        assert page.evaluate(GRID_BOX) == grid
        page.touchscreen.tap(*position)
    assert_over(page)
    for part in ("#target", ".onward"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert page.evaluate("[scrollY, document.documentElement.scrollWidth]") == [0, 360]
    assert page.evaluate("""() => [...document.querySelectorAll("#target td")].every(cell => {
        const { x, y, width, height } = cell.getBoundingClientRect();
        return cell.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    })""")


def test_a_whole_game_by_keyboard(window):
    page = window("/new?preset=quick")
    while page.evaluate("document.activeElement.name") != "start":
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    wait_for(page, "#target [tabindex='0']")
    ready(page)
    while not page.locator("#target :focus").count():
        page.keyboard.press("Tab")
    for shot in range(36):
        with move(page):
            page.keyboard.press("Enter")
        if status(page) != "your-turn":
            break
        name = f"{'ABCDEF'[shot // 6]}{shot % 6 + 1}"
        expect(cell(page, name)).to_be_focused()
        expect(page.locator("[aria-live]")).to_contain_text(f"You: {name}")
        expect(page.locator("[aria-live]")).to_contain_text("Computer:")
        for key in ["ArrowRight"] if shot % 6 < 5 else ["Home", "ArrowDown"]:
            page.keyboard.press(key)
    assert_over(page)


def test_a_whole_game_with_javascript_off(window):
    page = window("/new?preset=quick", java_script_enabled=False)
    speed_up_animations(page)
    page.click("summary")
    page.fill("#height", "3")
    page.click(".typed summary")
    page.fill("#ships-0-start", "b2")
    page.get_by_role("button", name="Show on the board").click()
    expect(page.locator("#fleet [data-cell=B2] .ship.across")).to_be_visible()
    expect(page.get_by_text("Drag your ships")).to_be_hidden()
    start(page)
    while status(page) == "your-turn":
        with move(page):
            page.locator("#target button").first.click()
    assert_over(page)


def test_with_javascript_off_the_question_before_resigning_lies_over_the_boards(new_game):
    page = new_game(java_script_enabled=False, **PHONE)
    with move(page):
        cell(page, "A1").click()
    page.get_by_text("Resign", exact=True).click()
    page.get_by_text("Yes, resign").click(timeout=5000)
    assert_over(page)


def test_each_grid_is_one_tab_stop_and_a_shot_can_be_typed(new_game):
    page = new_game()
    page.locator("#target button").first.focus()
    with move(page):
        page.keyboard.type("b7\n")
    page.keyboard.press("Tab")
    expect(page.locator("#fleet :focus")).to_have_count(1)
    page.keyboard.press("Tab")
    expect(page.locator("#typed")).to_be_focused()
    with move(page):
        page.keyboard.type("C 10\n")
    expect(page.locator("#target td:not([data-state=unknown])")).to_have_count(2)
    expect(page.locator(".board [tabindex='0']")).to_have_count(2)
    assert cell(page, "C10").get_attribute("aria-label").startswith("C10, ")


def test_fast_clicks_on_a_slow_network_are_neither_lost_nor_doubled(new_game):
    page = new_game()
    held = []
    page.route("**/games/*", lambda route: route.continue_() if held else held.append(route))
    for name in ("A1", "A2", "A3", "A4"):
        cell(page, name).dblclick()
    expect(page.locator("[data-pending]")).to_have_count(4)
    held[0].continue_()
    expect(page.locator(".game-head")).to_contain_text("4 shots")
    expect(page.locator("[data-pending]")).to_have_count(0)


def test_a_shot_is_one_request_and_leaves_the_page_as_a_reload_would(window, ann):
    page, sent = window(ann.hunt("aa. ... bbb").url, ann), []
    page.on("request", lambda request: "/games/" in request.url and sent.append(request.method))
    for name in ("A1", "B2", "A2", "C1"):
        with move(page):
            cell(page, name).click()
    settle(page)
    assert sent == ["POST"] * 4

    def content():
        html = page.locator("main").inner_html()
        return re.sub(r'name="(key|csrf_token)"[^>]*| tabindex="[^"]*"| steady', "", html).split()

    updated = content()
    reload(page)
    assert updated == content()


def test_when_the_network_drops_the_page_says_so_and_recovers(new_game, complaints):
    page = new_game(script=shorter_timers(RETRY_MS))
    page.context.set_offline(True)
    cell(page, "A1").click()
    expect(page.locator("#toast")).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    expect(page.locator("#toast")).to_contain_text("A1 was not fired")

    # This time the shot lands, and only its answer is lost.
    page.route("**/games/*", lambda route: (route.fetch(), route.abort()), times=1)
    cell(page, "B2").click()
    expect(page.locator(".game-head")).to_contain_text("1 shot")
    expect(page.locator("#toast")).to_have_text("You are connected again.")
    complaints[:] = [each for each in complaints if "net::ERR" not in each]


def test_the_largest_board_stays_usable_on_a_phone(window):
    page = window("/new", **PHONE)
    page.click("summary")
    page.fill("#width", "26")
    page.fill("#height", "26")
    start(page)
    with move(page):
        cell(page, "Z26").tap()
    assert cell(page, "Z26").bounding_box()["width"] >= 24
    expect(page.locator("#target th", has_text="Z")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_reply_is_shown_after_the_shot_unless_motion_is_reduced(new_game):
    page = new_game(**ANIMATED)
    with move(page):
        cell(page, "A1").click()
    style = "grid => getComputedStyle(grid.querySelector('.latest'), '::after')"
    delays = [
        page.locator(grid).evaluate(f"{style}.animationDelay") for grid in ("#target", "#fleet")
    ]
    assert delays == ["0s", "0.35s"]
    page.emulate_media(reduced_motion="reduce")
    assert page.locator("#fleet").evaluate(f"{style}.animationName") == "none"


def test_a_review_steps_by_the_arrow_keys(ann, window):
    page = window(ann.start(url="/").fire_all(["A1", "B2", "C3"]).url, ann)
    page.get_by_text("Resign", exact=True).click()
    page.get_by_text("Yes, resign").click()
    page.click("#review")
    wait_for(page, "[data-review]", "attached")
    ready(page)
    for key in ("ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    page.wait_for_url("**step=2")
    expect(page.locator(".caption")).to_contain_text("Shot 2 of 3")


def test_the_adviser_updates_in_place(window):
    page = window("/adviser")
    cell(page, "J10").click()
    expect(page.locator("#cell")).to_have_value("J10")
    page.get_by_role("button", name="Hit", exact=True).click()
    expect(cell(page, "J10")).to_have_attribute("data-state", "hit")
    expect(page.locator("#cell")).to_have_value(page.locator("#suggestion").inner_text())


def test_escape_drops_a_stray_letter_and_a_cell_may_be_typed_either_way_round(new_game):
    page = new_game()
    page.locator("#target button").first.focus()
    page.keyboard.type("x")
    page.keyboard.press("Escape")
    expect(page.locator("#typed")).to_have_value("")
    for typed in ("7B\n", "c8.\n"):
        with move(page):
            page.keyboard.type(typed)
    fired = page.locator("#target td:not([data-state=unknown])")
    assert fired.evaluate_all("cells => cells.map(cell => cell.dataset.cell)") == ["B7", "C8"]


def test_typing_a_cell_in_the_adviser_moves_its_marker(window):
    page = window("/adviser")
    page.fill("#cell", "3 c")
    expect(page.locator(".chosen")).to_have_attribute("data-cell", "C3")


def test_a_phone_shows_the_advisers_board_and_answers_together(window):
    page = window("/adviser", viewport={"width": 360, "height": 640})
    for part in ("#target", ".replies"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
