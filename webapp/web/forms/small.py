"""The small forms: an answer for the adviser, an attempt at a challenge, and game files."""

from wtforms import (
    BooleanField,
    IntegerField,
    MultipleFileField,
    StringField,
    TextAreaField,
)

from webapp.rules.messages import Message
from webapp.web.display.wording import LEVEL_NAMES
from webapp.web.forms.fields import Menu, Radios, SiteForm, options, plain_name, short_name


class AnswerForm(SiteForm):
    version = IntegerField()  # The version that the page showed. A stale page changes nothing.
    cell = StringField(default="")
    answer = StringField(default="")
    correction = StringField(default="")  # An earlier cell and its new answer, such as "B7 hit".


class AttemptForm(SiteForm):
    player = StringField(Message("Your name, if you like"), [short_name], filters=[plain_name])


class FileForm(SiteForm):
    text = TextAreaField(Message("Paste a game file"), default="")
    files = MultipleFileField(Message("Or choose files, or a zip of them"))
    kept = StringField(default="")  # The earlier uploads, packed by `uploads.pack`.
    strict = BooleanField(Message("Be strict: a file that needs tidying fails"))


class PlayFileForm(SiteForm):
    text = StringField(default="")
    mode = Radios(
        Message("How do you want to play it?"),
        choices=options(
            {
                "computer": Message("Use it against the computer"),
                "solo": Message("Sink it by myself"),
            }
        ),
        default="computer",
    )
    level = Menu(Message("Level"), choices=options(LEVEL_NAMES), default="medium")
