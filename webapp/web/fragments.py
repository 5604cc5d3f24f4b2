"""Keeps the HTML of macros that draw the same thing on page after page, to make a shot cheap."""

from collections.abc import Hashable, Iterable
from functools import lru_cache
from itertools import repeat

from flask import Flask, get_template_attribute
from markupsafe import Markup

FRAGMENTS_KEPT = 10_000


def install(app: Flask) -> None:
    @lru_cache(FRAGMENTS_KEPT)
    def kept(macro: str, *arguments: Hashable) -> Markup:
        """`kept("board.square", x)` is `square(x)` of macros/board.html.

        The macro's HTML must depend on nothing but its arguments.
        """
        file, name = macro.split(".")
        html: Markup = get_template_attribute(f"macros/{file}.html", name)(*arguments)
        return html

    def each_kept(items: Iterable[Hashable], macro: str) -> Markup:
        return Markup("".join(map(kept, repeat(macro), items)))  # noqa: S704 - all is Markup

    app.jinja_env.globals["kept"] = kept
    app.jinja_env.filters["each_kept"] = each_kept
