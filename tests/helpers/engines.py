"""Starts Firefox and WebKit with Selenium. The other tests drive Chromium with Playwright.

To look at a page:

    with launch("webkit", 360, 640) as driver:
        driver.get(url)
        screenshot(driver, "/tmp/phone.png")
"""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE = 20  # Seconds.

# Firefox would otherwise call its makers' servers while it runs.
QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "app.update.auto": False,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "browser.search.update": False,
    "browser.topsites.contile.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.getAddons.cache.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disablePrefetch": True,
    "network.prefetch-next": False,
    "network.proxy.type": 0,  # No proxy.
    "network.trr.mode": 5,  # No DNS over HTTPS.
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}
# Firefox would otherwise start unused processes, draw 60 frames a second, and be slow to quit.
QUICK_FIREFOX = {
    "dom.ipc.processPrelaunch.enabled": False,
    "extensions.webextensions.remote": False,
    "layout.frame_rate": 20,
    "toolkit.shutdown.fastShutdownStage": 3,
}


class MissingEngineError(Exception):
    """A browser or its driver is not installed. The message says what to install."""


@contextmanager
def launch(engine, width=1280, height=1000):
    """Yields a driver of one of `ENGINES`, with a viewport of this size and no cookies."""
    # Selenium must neither download a driver nor report its use.
    os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")
    with ENGINES[engine]() as driver:
        driver.set_page_load_timeout(PATIENCE)
        resize(driver, width, height)
        yield driver


def resize(driver, width, height):
    """Sets the size of the viewport, which is smaller than the window."""
    if isinstance(driver, webdriver.Firefox):
        # Firefox's window cannot be as narrow as a phone, but its viewport can.
        size = {"width": width, "height": height}
        driver.browsing_context.set_viewport(context=driver.current_window_handle, viewport=size)
    else:
        window, (inner_width, inner_height) = driver.get_window_size(), viewport(driver)
        driver.set_window_size(
            width + window["width"] - inner_width, height + window["height"] - inner_height
        )
    WebDriverWait(driver, PATIENCE, 0.05).until(
        lambda _: viewport(driver) == (width, height), f"no viewport of {width} × {height}"
    )


def viewport(driver):
    return tuple(driver.execute_script("return [innerWidth, innerHeight]"))


def screenshot(driver, path):
    """Saves the viewport as a PNG, and returns the path of the file."""
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    # Just after a resize, WebKit has not yet painted part of the window.
    driver.execute_async_script(
        "requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(arguments[0], 200)))"
    )
    path.write_bytes(driver.get_screenshot_as_png())
    return path


@contextmanager
def _firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr", "firefox", get="apt-get install firefox-esr")
    geckodriver = _program(
        "geckodriver",
        get="micromamba create -y -p DIR -c conda-forge geckodriver, and put DIR/bin on PATH",
    )
    options.add_argument("-headless")
    options.enable_bidi = True  # For `resize`.
    for name, value in (QUIET_FIREFOX | QUICK_FIREFOX).items():
        options.set_preference(name, value)
    # Without this, a release build ignores `services.settings.server`.
    env = os.environ | {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
    with webdriver.Firefox(options, webdriver.FirefoxService(geckodriver, env=env)) as driver:
        yield driver


@contextmanager
def _webkit():
    package = "apt-get install webkit2gtk-driver"
    webkit_driver = _program("WebKitWebDriver", get=package)
    off_path = sorted(map(str, Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options = webdriver.WebKitGTKOptions()
    options.binary_location = _program("MiniBrowser", *off_path, get=package)
    options.add_argument("--automation")
    with _screen() as display, TemporaryDirectory(ignore_cleanup_errors=True) as home:
        env = os.environ | {"DISPLAY": display, "GDK_BACKEND": "x11", "NO_AT_BRIDGE": "1"}
        env |= {f"XDG_{kind}_HOME": home for kind in ("CACHE", "CONFIG", "DATA")}
        # Without a graphics card, WebKit would emulate one, which is slow.
        env |= {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1"}
        # With its usual padding, the toolbar keeps the window wider than a phone.
        theme = Path(home, "gtk-3.0", "gtk.css")
        theme.parent.mkdir()
        theme.write_text("button, entry { min-width: 0; padding: 0; margin: 0; border: 0 }")
        service = webdriver.WebKitGTKService(webkit_driver, env=env)
        with webdriver.WebKitGTK(options, service) as driver:
            yield driver


ENGINES = {"firefox": _firefox, "webkit": _webkit}


@contextmanager
def _screen():
    """Starts a virtual screen and yields its name, because WebKitGTK has no headless mode."""
    xvfb = _program("Xvfb", get="apt-get install xvfb")
    command = [xvfb, "-displayfd", "1", "-screen", "0", "2560x1600x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            # Xvfb picks a free display, and prints its number when the display is ready.
            number = server.stdout.readline().strip()
            if not number:
                raise RuntimeError("Xvfb did not start")
            yield f":{number}"
        finally:
            server.terminate()


def _program(*names, get):
    for name in names:
        if path := shutil.which(name):
            return path
    raise MissingEngineError(f"{names[0]} was not found. On Debian: {get}")
