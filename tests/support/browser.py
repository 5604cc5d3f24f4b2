"""Steps that the browser tests share."""

from contextlib import contextmanager

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}

expect.set_options(timeout=15_000)


def status(page):
    return page.locator("[data-status]").get_attribute("data-status")


def cell(page, name, grid="target"):
    return page.locator(f"#{grid} [data-cell={name}]")


def ships(page):
    settle(page)
    found = page.locator("#fleet [data-state=ship]")
    return found.evaluate_all("cells => cells.map(cell => cell.dataset.cell)")


def settle(page):
    expect(page.locator("[aria-busy=true]")).to_have_count(0)


def start(page):
    page.click("[name=start]")
    page.wait_for_selector("[data-game]")
    page.wait_for_load_state("networkidle")


@contextmanager
def move(page):
    """Waits for whatever is done inside to change the game."""
    version = page.locator("[data-game]").get_attribute("data-version")
    yield
    page.wait_for_selector(f'[data-game]:not([data-version="{version}"])')
