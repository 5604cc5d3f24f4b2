import os
import shutil
from functools import partial

import pytest
from playwright.sync_api import sync_playwright

from tests.helpers.browser import Link
from tests.helpers.servers import serving

NO_CHROMIUM = "Chromium is not on PATH. On Debian: sudo apt-get install chromium"


@pytest.fixture(scope="package")
def launch():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        (pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip)(NO_CHROMIUM)
    with sync_playwright() as playwright:
        # games.test stands for a server that is reached over plain HTTP, and not as localhost.
        flags = ["--host-resolver-rules=MAP games.test 127.0.0.1", "--no-proxy-server"]
        yield partial(playwright.chromium.launch, executable_path=path, args=flags)


@pytest.fixture(scope="package")
def chromium(launch):
    return launch()


@pytest.fixture(scope="package")
def keeping_pages(launch):
    """With the back-forward cache on, as people have it. Playwright turns it off by default."""
    return launch(ignore_default_args=["--disable-back-forward-cache"])


@pytest.fixture
def link(app):
    return Link(app)


@pytest.fixture
def site(link):
    with serving(link) as port:
        yield f"http://127.0.0.1:{port}"


@pytest.fixture
def complaints():
    """Console errors and requests to other hosts. A test that causes some must take them out."""
    found = []
    yield found
    assert found == []


@pytest.fixture
def window(chromium, site, complaints):
    """Each call opens a separate browser, with its own cookies."""
    contexts = []

    def open_window(url="/", browser=chromium, hurried=False, **options):
        base = options.setdefault("base_url", site)
        contexts.append(browser.new_context(**options))
        if not hurried:  # A test presses faster than anyone could read the next page.
            contexts[-1].add_init_script("try { sessionStorage.removeItem('press'); } catch {}")
        page = contexts[-1].new_page()
        page.on("console", lambda said: said.type == "error" and complaints.append(said.text))
        page.on("pageerror", lambda error: complaints.append(error.message))
        page.on("request", lambda sent: sent.url.startswith(base) or complaints.append(sent.url))
        page.goto(url, wait_until="networkidle" if url.startswith("/new") else "load")
        return page

    yield open_window
    for context in contexts:
        context.close()
