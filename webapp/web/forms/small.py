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
    correction = StringField(default="")  # An earlier cell and its new answer, such as "B7 hit".


class AttemptForm(SiteForm):
    player = StringField("Your name, if you like", [SHORT_NAME], filters=[plain_name])


class FileForm(SiteForm):
    text = TextAreaField("Paste a game file", default="")
    files = MultipleFileField("Or choose files, or a zip of them")
    kept = StringField(default="")  # The earlier uploads, packed by `uploads.pack`.
    strict = BooleanField("Be strict: a file that needs tidying fails")


class PlayFileForm(SiteForm):
    text = StringField(default="")
    mode = RadioField(
        "How do you want to play it?",
        choices=options({"computer": "Use it against the computer", "solo": "Sink it by myself"}),
        default="computer",
    )
    level = SelectField("Level", choices=options(LEVEL_NAMES), default="medium")
