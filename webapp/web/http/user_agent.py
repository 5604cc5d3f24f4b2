"""Names the kind of browser, so that a player can tell their devices apart."""

from webapp.storage.players.current import BrowserKind

# The first match wins. The order matters: Edge also says "Chrome", and Chrome also says "Safari".
BROWSERS = {
    "Edg": "Edge",
    "OPR/": "Opera",
    "SamsungBrowser/": "Samsung Internet",
    "Firefox/": "Firefox",
    "FxiOS/": "Firefox",
    "Chrome/": "Chrome",
    "CriOS/": "Chrome",
    "AppleWebKit/": "Safari",
}
SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "ChromeOS",
    "Windows": "Windows",
    "Macintosh": "Mac",
    "Linux": "Linux",
}


def browser_kind(user_agent: str) -> BrowserKind:
    """Returns only names from the two tables, so the header's own text is never stored.

    >>> browser_kind("Mozilla/5.0 (Android 14; Mobile; rv:128.0) Gecko/128.0 Firefox/128.0")
    BrowserKind(browser='Firefox', system='Android')
    """
    return BrowserKind(_first_match(BROWSERS, user_agent), _first_match(SYSTEMS, user_agent))


def _first_match(names: dict[str, str], user_agent: str) -> str | None:
    return next((name for marker, name in names.items() if marker in user_agent), None)
