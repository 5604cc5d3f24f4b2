"""The base class and the fields that several forms use."""

import unicodedata
from collections.abc import Mapping
from typing import Any

from flask_wtf import FlaskForm
from wtforms import Field, IntegerField, SelectChoice, StringField, ValidationError
from wtforms.form import BaseForm
from wtforms.validators import Length

from webapp.rules.cells import Cell, parse_cell
from webapp.rules.errors import MalformedCellError

# These characters would reverse the direction of the text around a name.
DIRECTION_OVERRIDES = frozenset(map(chr, [*range(0x202A, 0x202F), *range(0x2066, 0x206A)]))
MAX_NAME = 24
SHORT_NAME = Length(max=MAX_NAME, message=f"A name can have at most {MAX_NAME} characters.")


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


class WholeNumberField(IntegerField):
    """Gives the same message for every bad value, even a number of 400 digits."""

    def __init__(self, label: str, most: int, **more: Any) -> None:
        super().__init__(label, render_kw={"min": 1, "max": most}, **more)
        self.most = most

    def pre_validate(self, _form: BaseForm) -> None:
        if self.data is None or not 1 <= self.data <= self.most:
            self.errors = []
            raise ValidationError(f"{self.label.text} must be a number from 1 to {self.most}.")


class CellField(StringField):
    cell: Cell | None = None

    def pre_validate(self, _form: BaseForm) -> None:
        if self.data and self.data.strip():
            try:
                self.cell = parse_cell(self.data)
            except MalformedCellError as error:
                raise ValidationError(str(error)) from None


def options(labels: Mapping[str, str]) -> list[SelectChoice]:
    return [SelectChoice(value, label) for value, label in labels.items()]


def add_error(field: Field, message: str) -> None:
    field.errors = [*field.errors, message]
