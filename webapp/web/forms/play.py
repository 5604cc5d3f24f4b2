"""The small forms: an answer for the adviser, and a game file."""

from wtforms import (
    IntegerField,
    MultipleFileField,
    RadioField,
    SelectField,
    StringField,
    TextAreaField,
)

from webapp.web.forms.fields import SiteForm, TickField, options
from webapp.web.wording import LEVEL_NAMES


class AnswerForm(SiteForm):
    version = IntegerField()  # That of the page, so that a stale page changes nothing.
    cell = StringField(default="")
    answer = StringField(default="")


class FileForm(SiteForm):
    text = TextAreaField("Paste a game file", default="")
    files = MultipleFileField("Or upload files, or a zip of them")
    kept = StringField(default="")  # Earlier uploads.
    strict = TickField("Strict: anything that needs tidying is a failure")


class PlayFileForm(SiteForm):
    text = StringField(default="")
    mode = RadioField(
        "Play it",
        choices=options(
            {"computer": "As my fleet, against the computer", "solo": "As the target, solo"}
        ),
        default="computer",
    )
    level = SelectField("Level", choices=options(LEVEL_NAMES), default="medium")
