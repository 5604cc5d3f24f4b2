"""The small forms: an answer for the adviser, an attempt at a challenge, and game files."""

from wtforms import (
    BooleanField,
    IntegerField,
    MultipleFileField,
    RadioField,
    SelectField,
    StringField,
    TextAreaField,
)

from webapp.web.display.wording import LEVEL_NAMES
from webapp.web.forms.fields import SHORT_NAME, SiteForm, options, plain_name


class AnswerForm(SiteForm):
    version = IntegerField()  # The version that the page showed. A stale page changes nothing.
    cell = StringField(default="")
    answer = StringField(default="")


class AttemptForm(SiteForm):
    player = StringField("Your name, if you like", [SHORT_NAME], filters=[plain_name])


class FileForm(SiteForm):
    text = TextAreaField("Paste a game file", default="")
    files = MultipleFileField("Or upload files, or a zip of them")
    kept = StringField(default="")  # The earlier uploads, packed by `uploads.pack`.
    strict = BooleanField("Strict: anything that needs tidying is a failure")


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
