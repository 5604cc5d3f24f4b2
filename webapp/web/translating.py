"""Puts messages into the reader's language. A translation is text, and never markup."""

from functools import cache, lru_cache
from typing import Any, TypeVar

from babel.lists import format_list
from babel.numbers import format_decimal
from flask import Flask
from markupsafe import Markup, escape

from webapp.rules.messages import Message
from webapp.web.languages import Language, current_language

T = TypeVar("T")

_escaped = cache(escape)  # Only the catalogues' own sentences come here.


def install(app: Flask) -> None:
    """Templates call `_`, `ngettext` and `pgettext`. A `Message` is translated as it is printed."""
    templates: Any = app.jinja_env
    templates.add_extension("jinja2.ext.i18n")
    # Jinja's own functions would trust the markup in a translation.
    templates.install_gettext_callables(_gettext, _ngettext, pgettext=_pgettext)
    templates.globals["_"] = _gettext  # Jinja's alias would make each call twice as slow.
    templates.finalize = translate
    templates.filters["number"] = lambda number: _as_text(number, current_language())


def translate(text: T) -> T | str:
    """Translates a message. Anything else, such as a name that somebody typed, is unchanged."""
    return _translated(text, current_language()) if isinstance(text, Message) else text


def _translated(message: Message, language: Language) -> str:
    singular, *plural = message.templates
    if plural:
        template = language.catalogue.ngettext(singular, plural[0], message.values["count"])
    else:
        template = language.catalogue.gettext(singular)
    if not message.values:
        return template
    return template.format_map({k: _as_text(v, language) for k, v in message.values.items()})


def _gettext(template: str, /, **values: object) -> Markup:
    language = current_language()
    return _filled(language.catalogue.gettext(template), values, language)


def _ngettext(singular: str, plural: str, count: int, /, **values: object) -> Markup:
    language = current_language()
    template = language.catalogue.ngettext(singular, plural, count)
    return _filled(template, {"count": count} | values, language)


def _pgettext(context: str, template: str, /, **values: object) -> Markup:
    language = current_language()
    return _filled(language.catalogue.pgettext(context, template), values, language)


def _filled(template: str, values: dict[str, object], language: Language) -> Markup:
    """With no values, the placeholders stay, for a script to fill in."""
    pattern = _escaped(template)
    if not values:
        return pattern
    escaped = {
        name: value if isinstance(value, Markup) else escape(_as_text(value, language))
        for name, value in values.items()
    }
    return Markup(str.format_map(pattern, escaped))  # noqa: S704 (all of it is escaped)


def _as_text(value: Any, language: Language) -> str:
    if isinstance(value, int):
        return _number(value, language)
    if isinstance(value, Message):
        return _translated(value, language)
    if isinstance(value, list):
        return format_list([_as_text(each, language) for each in value], locale=language.locale)
    # In a right-to-left sentence, "3 2" would turn into "2 3" without these isolating marks.
    return f"\u2068{value}\u2069" if language.direction == "rtl" else str(value)


@lru_cache(maxsize=4096)
def _number(number: int, language: Language) -> str:
    return format_decimal(number, locale=language.locale)
