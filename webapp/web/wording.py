"""The words and number formats that templates share."""

from datetime import UTC, datetime

from flask import Flask

from webapp.play.scene import last_turn
from webapp.rules.cells import format_cell
from webapp.rules.gamefile.wording import counted
from webapp.rules.ruleset import PRESETS, Rules

MODE_NAMES = {
    "computer": "The computer",
    "solo": "Solo",
    "hotseat": "Two on one device",
    "friend": "A friend, by link",
}
LEVEL_NAMES = {"easy": "Easy", "medium": "Medium", "hard": "Hard", "admiral": "Admiral"}


def install(app: Flask) -> None:
    app.jinja_env.globals.update(mode_names=MODE_NAMES, level_names=LEVEL_NAMES)
    app.jinja_env.filters.update(
        cell=format_cell,
        counted=counted,
        percent=percent,
        day=day,
        rules_name=rules_name,
        last_turn=last_turn,
    )


def percent(chance: float) -> str:
    """Only what is impossible reads 0, and only what is certain reads 100.

    >>> [percent(chance) for chance in (0, 0.001, 0.214, 0.999, 1)]
    ['0', '<1', '21', '>99', '100']
    """
    if 0 < chance < 0.01:
        return "<1"
    return ">99" if 0.99 < chance < 1 else f"{chance * 100:.0f}"


def day(timestamp: float) -> str:
    moment = datetime.fromtimestamp(timestamp, UTC)
    return f"{moment.day} {moment:%b %Y}"


def rules_name(rules: Rules) -> str:
    preset = next((name for name, known in PRESETS.items() if known == rules), None)
    if preset:
        return preset.capitalize()
    return f"{rules.width}×{rules.height}, {counted(len(rules.ships), 'ship')}"
