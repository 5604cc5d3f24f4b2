"""The words that pages share."""

from collections.abc import Iterable

from flask import Flask

from webapp.play.modes import MODES
from webapp.rules.cells import format_cell
from webapp.rules.clock import TURN_SECONDS
from webapp.rules.messages import Message, Plural
from webapp.rules.ruleset import PRESETS, Rules, Turn
from webapp.rules.shots import Outcome, Shot
from webapp.rules.view import View

MODE_NAMES = {
    "computer": Message("Computer"),
    "solo": Message("Solo"),
    "hotseat": Message("Two on one device"),
    "friend": Message("A friend, by link"),
    "stranger": Message("A random opponent"),
    "room": Message("In a room"),
}
CLOCK_NAMES = {
    str(seconds): Plural("{count} second", "{count} seconds", count=seconds)
    for seconds in TURN_SECONDS
}
PRESET_NAMES = {
    "classic": Message("Classic"),
    "quick": Message("Quick"),
    "russian": Message("Russian"),
    "salvo": Message("Salvo"),
}
# What a screen reader says about a square.
STATE_WORDS = {
    "unknown": Message("unknown"),
    "water": Message("water"),
    "ship": Message("ship"),
    "miss": Message("miss"),
    "hit": Message("hit"),
    "sunk": Message("sunk"),
}
REACTION_WORDS = {
    "good_luck": Message("Good luck!"),
    "good_shot": Message("Good shot!"),
    "so_close": Message("So close!"),
    "oh_no": Message("Oh no!"),
    "thinking": Message("Let me think…"),
    "good_game": Message("Good game!"),
}
LEVEL_NAMES = {
    "easy": Message("Easy"),
    "medium": Message("Medium"),
    "hard": Message("Hard"),
    "admiral": Message("Admiral"),
}
LEVEL_LINES = {
    "easy": Message("“I shut my eyes and fire!”"),
    "medium": Message("“If I hit a ship, I sink it.”"),
    "hard": Message("“I work out where you hide.”"),
    "admiral": Message("“I learn from all your games.”"),
}
PRESET_LINES = {
    "classic": Message("Sink five ships, with one shot each turn."),
    "quick": Message("Sink three ships on a small board."),
    "russian": Message("Ten ships never touch. If you hit, fire again."),
    "salvo": Message("Fire one shot for each ship you have left."),
}
TURN_NAMES = {
    "single": Message("One shot"),
    "again": Message("One more after each hit"),
    "salvo": Message("One for each ship you have left"),
}
OUTCOME_ORDER = (Outcome.MISS, Outcome.HIT, Outcome.SUNK)


def install(app: Flask) -> None:
    app.jinja_env.globals.update(
        mode_names=MODE_NAMES,
        modes_by_code=MODES,
        preset_names=PRESET_NAMES,
        state_words=STATE_WORDS,
        level_names=LEVEL_NAMES,
        level_lines=LEVEL_LINES,
        reaction_words=REACTION_WORDS,
        preset_lines=PRESET_LINES,
    )
    app.jinja_env.filters.update(
        cell=format_cell,
        against_par=against_par,
        rules_name=rules_name,
        sized_ships=sized_ships,
        last_turn=last_turn,
        strongest_outcome=strongest_outcome,
    )


def against_par(shots: int, par: int) -> Message:
    """
    >>> [against_par(shots, 44) for shots in (41, 44, 50)]
    ['3 under par', 'level with par', '6 over par']
    """
    if shots < par:
        return Plural("{count} under par", "{count} under par", count=par - shots)
    if shots > par:
        return Plural("{count} over par", "{count} over par", count=shots - par)
    return Message("level with par")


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


def rules_name(rules: Rules) -> Message:
    if preset := next((name for name, known in PRESETS.items() if known.plays_as(rules)), None):
        return PRESET_NAMES[preset]
    board = f"{rules.width}×{rules.height}"
    return Plural(
        "{board}, {count} ship", "{board}, {count} ships", count=len(rules.ships), board=board
    )


def sized_ships(rules: Rules) -> list[Message]:
    return [Message("{name} ({number})", name=name, number=size) for name, size in rules.ships]
