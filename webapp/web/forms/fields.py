"""The base class and the fields that several forms use."""

import unicodedata
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from flask_wtf import FlaskForm
from wtforms import (
    Field,
    IntegerField,
    RadioField,
    SelectChoice,
    SelectField,
    StringField,
    ValidationError,
)
from wtforms.form import BaseForm

from webapp.rules.cells import Cell, parse_cell
from webapp.rules.errors import MalformedCellError
from webapp.rules.messages import Message
from webapp.web.translating import translate

# These characters would reverse the direction of the text around a name.
DIRECTION_OVERRIDES = frozenset(map(chr, [*range(0x202A, 0x202F), *range(0x2066, 0x206A)]))
MAX_NAME = 24
LONG_NAME = Message("A name can have at most {most} characters.", most=MAX_NAME)
NO_SUCH_CHOICE = Message("Choose one of the options.")

Radios = partial(RadioField, invalid_choice_message=NO_SUCH_CHOICE)
Menu = partial(SelectField, invalid_choice_message=NO_SUCH_CHOICE)


class SiteForm(FlaskForm):
    class Meta:
        # CSRFProtect checks every POST before its view runs; the `tokens` macro adds the token.
        csrf = False


def plain_name(text: str | None) -> str:
    spaced = " ".join(unicodedata.normalize("NFC", text or "").split())
    return "".join(
        character
        for character in spaced
        if unicodedata.category(character) != "Cc" and character not in DIRECTION_OVERRIDES
    )


def short_name(_form: BaseForm, field: Field) -> None:
    if len(field.data or "") > MAX_NAME:
        raise ValidationError(LONG_NAME)


class WholeNumberField(IntegerField):
    """Gives the same message for every bad value, even a number of 400 digits."""

    def __init__(self, label: str, most: int, **more: Any) -> None:
        super().__init__(label, render_kw={"min": 1, "max": most}, **more)
        self.most = most
        self.fault = Message("{field} must be a number from 1 to {most}.", field=label, most=most)

    def pre_validate(self, _form: BaseForm) -> None:
        if self.data is None or not 1 <= self.data <= self.most:
            self.errors = []
            raise ValidationError(self.fault)


class CellField(StringField):
    cell: Cell | None = None

    def pre_validate(self, _form: BaseForm) -> None:
        if self.data and self.data.strip():
            try:
                self.cell = parse_cell(self.data)
            except MalformedCellError as error:
                raise ValidationError(error.message) from None


def options(labels: Mapping[str, Message]) -> Callable[[], list[SelectChoice]]:
    """WTForms calls the result for each request, so the labels are in that request's language."""
    return lambda: [SelectChoice(value, translate(label)) for value, label in labels.items()]


def add_error(field: Field, message: Message) -> None:
    field.errors = [*field.errors, message]
