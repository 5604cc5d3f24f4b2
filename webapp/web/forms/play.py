"""The small forms: a shot, an answer for the adviser, and a game file."""

from flask_wtf import FlaskForm
from wtforms import (
    BooleanField,
    IntegerField,
    MultipleFileField,
    RadioField,
    SelectField,
    StringField,
    TextAreaField,
)

from webapp.web.forms.fields import options
from webapp.web.wording import LEVEL_NAMES


class MoveForm(FlaskForm):
    """`version` is that of the game on the page, so a stale page changes nothing."""

    class Meta:
        csrf = False  # CSRFProtect has checked the token already; this field would sign a new one.

    version = IntegerField()
    cell = StringField(default="")


class AnswerForm(MoveForm):
    answer = StringField(default="")


class FileForm(FlaskForm):
    text = TextAreaField("Paste a game file", default="")
    files = MultipleFileField("Or upload files")
    strict = BooleanField("Strict: anything that needs tidying is a failure")


class PlayFileForm(FlaskForm):
    text = StringField(default="")
    mode = RadioField(
        "Play it",
        choices=options(
            {"computer": "As my fleet, against the computer", "solo": "As the target, solo"}
        ),
        default="computer",
    )
    level = SelectField("Level", choices=options(LEVEL_NAMES), default="medium")
