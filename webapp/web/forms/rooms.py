"""The forms that make a room, find one by its code, and join one."""

from wtforms import RadioField, StringField

from webapp.rules.ruleset import PRESETS
from webapp.web.display.wording import CLOCK_NAMES
from webapp.web.forms.fields import SHORT_NAME, SiteForm, WholeNumberField, options, plain_name

MOST_MINUTES = 180


class RoomForm(SiteForm):
    preset = RadioField(
        "Rules", choices=options({name: name.capitalize() for name in PRESETS}), default="quick"
    )
    clock = RadioField("Time for a turn", choices=options(CLOCK_NAMES), default="15")
    minutes = WholeNumberField("Minutes", MOST_MINUTES, default=15)


def _plain_code(text: str | None) -> str:
    return "".join(filter(str.isalnum, text or "")).upper()


class CodeForm(SiteForm):
    code = StringField("The room's code", filters=[_plain_code])


class JoinForm(SiteForm):
    name = StringField("Your name", [SHORT_NAME], filters=[plain_name])
