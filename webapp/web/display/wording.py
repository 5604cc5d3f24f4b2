"""The words and number formats that templates share."""

from collections.abc import Iterable
from datetime import date
from math import ceil
from typing import NamedTuple

from flask import Flask

from webapp.rules.cells import format_cell
from webapp.rules.clock import TURN_SECONDS
from webapp.rules.ruleset import PRESETS, Rules, Turn
from webapp.rules.shots import Outcome, Shot
from webapp.rules.view import View
from webapp.rules.wording import counted
from webapp.web.current_time import day_at


class ModeWords(NamedTuple):
    name: str
    heading: str  # A game's heading. It may contain {level}, {opponent} or {names}.
    listed: str  # The name in History. It may contain {level}.


MODE_WORDS = {
    "computer": ModeWords("Computer", "Against the computer ({level})", "{level}"),
    "solo": ModeWords("Solo", "Solo", "Solo"),
    "hotseat": ModeWords("Two on one device", "{names[0]} and {names[1]}", "Two on one device"),
    "friend": ModeWords("A friend, by link", "Against {opponent}", "A friend, by link"),
    "stranger": ModeWords("A random opponent", "Against {opponent}", "A random opponent"),
    "room": ModeWords("In a room", "Against {opponent}", "In a room"),
}
CLOCK_NAMES = {str(seconds): f"{seconds} seconds" for seconds in TURN_SECONDS}
REACTION_WORDS = {
    "good_luck": "Good luck!",
    "good_shot": "Good shot!",
    "so_close": "So close!",
    "oh_no": "Oh no!",
    "thinking": "Let me think…",
    "good_game": "Good game!",
}
LEVEL_NAMES = {"easy": "Easy", "medium": "Medium", "hard": "Hard", "admiral": "Admiral"}
LEVEL_LINES = {
    "easy": "“I shut my eyes and fire!”",
    "medium": "“If I hit a ship, I sink it.”",
    "hard": "“I work out where you hide.”",
    "admiral": "“I learn from all your games.”",
}
# The habits that the admiral can notice. {} becomes a count such as "4 of 5".
TRAIT_WORDS = {
    "same fleet": "You used this same fleet in {} games.",
    "same ships": "You put {} ships where you had them before.",
    "apart": "You kept your ships apart in {} games.",
    "rim": "You hid your ships along the edge in {} games.",
    "moored": "All your ships touched the edge in {} games.",
    "inland": "You kept your ships away from the edge in {} games.",
    "half": "You hid all your ships in one half of the sea in {} games.",
    "parallel": "Your ships all pointed the same way in {} games.",
}
PRESET_LINES = {
    "classic": "Sink five ships, with one shot each turn.",
    "quick": "Sink three ships on a small board.",
    "russian": "Ten ships never touch. If you hit, fire again.",
    "salvo": "Fire one shot for each ship you have left.",
}
TURN_NAMES = {
    "single": "One shot",
    "again": "One more after each hit",
    "salvo": "One for each ship you have left",
}
OUTCOME_ORDER = (Outcome.MISS, Outcome.HIT, Outcome.SUNK)
AGES = (("day", 24 * 60 * 60), ("hour", 60 * 60), ("minute", 60))


def install(app: Flask) -> None:
    app.jinja_env.globals.update(
        mode_words=MODE_WORDS,
        level_names=LEVEL_NAMES,
        level_lines=LEVEL_LINES,
        trait_words=TRAIT_WORDS,
        reaction_words=REACTION_WORDS,
        preset_lines=PRESET_LINES,
    )
    app.jinja_env.filters.update(
        cell=format_cell,
        counted=counted,
        percent=percent,
        day_at=day_at,
        ago=ago,
        duration=duration,
        calendar_day=calendar_day,
        against_par=against_par,
        rules_name=rules_name,
        last_turn=last_turn,
        strongest_outcome=strongest_outcome,
        length_of=length_of,
    )


def percent(chance: float) -> str:
    """Formats a chance. Only an impossible event shows 0, and only a certain one shows 100.

    >>> [percent(chance) for chance in (0, 0.001, 0.214, 0.999, 1)]
    ['0', '<1', '21', '>99', '100']
    """
    if 0 < chance < 0.01:
        return "<1"
    return ">99" if 0.99 < chance < 1 else f"{chance * 100:.0f}"


def calendar_day(when: date) -> str:
    return f"{when.day} {when:%b %Y}"


def ago(seconds: float) -> str:
    """
    >>> [ago(seconds) for seconds in (5, 60, 7300, 200_000)]
    ['just now', '1 minute ago', '2 hours ago', '2 days ago']
    """
    for unit, length in AGES:
        if seconds >= length:
            return f"{counted(int(seconds // length), unit)} ago"
    return "just now"


def duration(seconds: float) -> str:
    """
    >>> [duration(seconds) for seconds in (1, 600, 3600, 18_730)]
    ['1 minute', '10 minutes', '1 hour', '5 hours 13 minutes']
    """
    hours, minutes = divmod(ceil(seconds / 60), 60)
    parts = {"hour": hours, "minute": minutes}
    return " ".join(counted(number, unit) for unit, number in parts.items() if number)


def against_par(shots: int, par: int) -> str:
    """
    >>> [against_par(shots, 44) for shots in (41, 44, 50)]
    ['3 under par', 'level with par', '6 over par']
    """
    if shots == par:
        return "level with par"
    return f"{abs(shots - par)} {'under' if shots < par else 'over'} par"


def last_turn(view: View) -> tuple[Shot, ...]:
    """Returns the last volley or, when a hit earns another shot, the last series of shots."""
    if view.rules.turn is not Turn.AGAIN:
        return view.volleys[-1] if view.volleys else ()
    start = len(view.shots) - 1
    while start > 0 and view.shots[start - 1].outcome is not Outcome.MISS:
        start -= 1
    return view.shots[start:]


def strongest_outcome(shots: Iterable[Shot]) -> Outcome:
    return max((shot.outcome for shot in shots), key=OUTCOME_ORDER.index)


def length_of(view: View) -> str:
    if view.rules.salvo:
        return f"{counted(len(view.volleys), 'turn')}, {counted(len(view.shots), 'shot')}"
    return counted(len(view.shots), "shot")


def rules_name(rules: Rules) -> str:
    preset = next((name for name, known in PRESETS.items() if known == rules), None)
    if preset:
        return preset.capitalize()
    return f"{rules.width}×{rules.height}, {counted(len(rules.ships), 'ship')}"
