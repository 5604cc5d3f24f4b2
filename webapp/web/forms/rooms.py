"""The forms that make a room, find one by its code, and join one."""

from wtforms import StringField

from webapp.rules.cells import in_latin
from webapp.rules.messages import Message
from webapp.web.display.wording import CLOCK_NAMES, PRESET_NAMES
from webapp.web.forms.fields import (
    Radios,
    SiteForm,
    WholeNumberField,
    options,
    plain_name,
    short_name,
)

MOST_MINUTES = 180


class RoomForm(SiteForm):
    preset = Radios(Message("Rules"), choices=options(PRESET_NAMES), default="quick")
    clock = Radios(Message("Time for a turn"), choices=options(CLOCK_NAMES), default="15")
    minutes = WholeNumberField(Message("Minutes"), MOST_MINUTES, default=15)


def _plain_code(text: str | None) -> str:
    return "".join(filter(str.isalnum, in_latin(text or ""))).upper()


class CodeForm(SiteForm):
    code = StringField(Message("The room's code"), filters=[_plain_code])


class JoinForm(SiteForm):
    name = StringField(Message("Your name"), [short_name], filters=[plain_name])
