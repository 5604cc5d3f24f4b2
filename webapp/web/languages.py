"""The site's languages, and the choice among them. Each compiled catalogue adds a language."""

import gettext
from collections.abc import Iterable
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from pathlib import Path

from babel import Locale, parse_locale
from babel.core import get_global
from flask import Flask, request
from werkzeug.http import parse_accept_header

from webapp.support import paths

COOKIE = "battleship-language"
MAX_HEADER = 500  # No browser sends a longer list of languages.


@dataclass(frozen=True, eq=False)
class Language:
    tag: str  # As in HTML and HTTP, such as "pt-BR".
    name: str  # In the language itself.
    direction: str  # "ltr" or "rtl"
    locale: Locale
    catalogue: gettext.NullTranslations


Languages = tuple[Language, ...]

ENGLISH = Language("en", "English", "ltr", Locale("en", "GB"), gettext.NullTranslations())

# Each request sets this first. A page reads it for every message, so Flask's `g` is too slow.
_current: ContextVar[Language] = ContextVar("language")
current_language = _current.get


def install(app: Flask) -> None:
    languages = _load(app.config.get("TRANSLATIONS", paths.TRANSLATIONS))
    app.extensions["languages"] = languages
    app.jinja_env.globals.update(languages=languages, current_language=current_language)
    app.before_request(partial(_choose, languages))


@cache
def _load(folder: Path) -> Languages:
    languages = [ENGLISH]
    for path in sorted(folder.glob("*/LC_MESSAGES/messages.mo")):
        code = path.parents[1].name
        locale = Locale.parse(code)
        name = locale.display_name or code
        with path.open("rb") as file:
            catalogue = gettext.GNUTranslations(file)
        tag, name = code.replace("_", "-"), name[0].upper() + name[1:]
        languages.append(Language(tag, name, locale.text_direction, locale, catalogue))
    return tuple(languages)


def _choose(languages: Languages) -> None:
    """Takes the language that was chosen in the menu or, before that, the browser's.

    An update by a script is in its page's language, even if another tab has since changed it.
    """
    header = request.environ.get
    chosen = header("HTTP_X_PAGE_LANGUAGE") or request.cookies.get(COOKIE, "")
    wishes = chosen, header("HTTP_ACCEPT_LANGUAGE", "")
    matches = (best_match(wish[:MAX_HEADER], languages) for wish in wishes)
    _current.set(next(filter(None, matches), ENGLISH))


@lru_cache(maxsize=256)
def best_match(header: str, languages: Languages) -> Language | None:
    """Picks a language for an Accept-Language header. Any region of a language will do.

    Another script, such as Simplified for Traditional Chinese, is only a last resort.
    """
    wishes = [tag for tag, quality in parse_accept_header(header) if quality]
    scripts: dict[str, str | None] = {}
    other_scripts: list[Language] = []
    for code, region, script in _parsed(wishes):
        if region or script or code not in scripts:  # After "zh-TW", a bare "zh" means the same.
            scripts[code] = script or _usual_script(code, region)
        alike = [each for each in languages if each.locale.language == code]
        for language in sorted(alike, key=lambda each: each.locale.territory != region):
            locale = language.locale
            if scripts[code] == (locale.script or _usual_script(code, locale.territory)):
                return language
        other_scripts += alike
    return next(iter(other_scripts), None)


def _parsed(tags: list[str]) -> Iterable[tuple[str, str | None, str | None]]:
    """Yields the language, the region and the script of each tag that is well formed."""
    for tag in tags:
        try:
            yield parse_locale(tag.replace("-", "_"))[:3]
        except ValueError:
            continue


def _usual_script(code: str, region: str | None) -> str | None:
    likely = get_global("likely_subtags")
    return parse_locale(likely.get(f"{code}_{region}") or likely.get(code, code))[2]
