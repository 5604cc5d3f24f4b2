"""Text for people. It reads as English, and keeps what the site needs to translate it."""

from collections.abc import Iterable
from functools import partial
from typing import Any, Self

MAX_QUOTED = 20

Value = str | int | list[str]


class Message(str):
    """A whole sentence or label, with named values. Its template must be a string literal.

    Joining it to other text gives a plain `str`, which stays English. Use `together` for that.

    >>> message = Message("There is no room for {ships}.", ships=["Raft", "Tug", "Yacht"])
    >>> message, message.templates
    ('There is no room for Raft, Tug and Yacht.', ('There is no room for {ships}.',))
    """

    templates: tuple[str, ...]
    values: dict[str, Any]

    def __new__(cls, template: str, /, **values: Value) -> Self:
        return cls._from(template, (template,), values)

    @classmethod
    def _from(cls, english: str, templates: tuple[str, ...], values: dict[str, Value]) -> Self:
        text = english.format_map({name: _in_english(value) for name, value in values.items()})
        message = str.__new__(cls, text)
        message.templates, message.values = templates, values
        return message

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), **self.values), self.templates


class Plural(Message):
    """A message whose words depend on its value `count`.

    >>> [Plural("{count} row", "{count} rows", count=count) for count in (1, 2000)]
    ['1 row', '2,000 rows']
    """

    def __new__(cls, singular: str, plural: str, /, *, count: int, **values: Value) -> Self:
        english = singular if count == 1 else plural
        return cls._from(english, (singular, plural), values | {"count": count})


def together(*sentences: str) -> Message:
    """Puts whole sentences one after another. Empty ones are left out."""
    values = {f"part{number}": each for number, each in enumerate(sentences) if each}
    template = " ".join(f"{{{name}}}" for name in values)
    return Message(template, **values)


def listing(items: Iterable[str]) -> Message:
    template = "{items}"  # There is nothing here to translate.
    return Message(template, items=list(items))


def quoted(text: str) -> str:
    """Quotes a text, shortening it if it is long and escaping unprintable characters."""
    return repr(text if len(text) <= MAX_QUOTED else text[:MAX_QUOTED] + "…")


def _in_english(value: Value) -> str:
    if isinstance(value, list):
        return " and ".join(filter(None, (", ".join(value[:-1]), *value[-1:])))
    return f"{value:,}" if isinstance(value, int) else value
