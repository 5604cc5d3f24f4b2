"""The marking scheme: what each function is worth, and what each broken rule costs."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple

from webapp.course.marking.expectations import FUNCTIONS
from webapp.course.marking.given_code import ONLY_SIZE_LIMITS, GivenCode
from webapp.course.marking.style import Rule, Violation
from webapp.course.uploads.archives import read_start
from webapp.course.uploads.decoding import decode
from webapp.support.errors import CommandError
from webapp.support.toml_text import TomlError, parse_toml

MAX_BYTES, MAX_POINTS = 64 * 1024, 10_000
SETTINGS = ("title", "zero_for_break", "weights", "deductions", "names")


class Score(NamedTuple):
    mark: float
    total: float
    weights: Mapping[str, float]
    earned: Mapping[str, float]  # By function.
    zeroed: list[str]  # The functions that work, but earn nothing because of `break`.
    deductions: Mapping[str, float]  # By rule.


@dataclass(frozen=True)
class Scheme:
    title: str = "Battleship"
    zero_for_break: bool = True
    weights: Mapping[str, float] = field(default_factory=lambda: dict.fromkeys(FUNCTIONS, 1))
    deductions: Mapping[str, float] = field(default_factory=dict)
    names: Mapping[str, list[str]] = field(default_factory=dict)  # Other names for a function.
    given: GivenCode = ONLY_SIZE_LIMITS

    def score(
        self, works: Collection[str], violations: list[Violation], uses: Mapping[str, set[str]]
    ) -> Score:
        """`uses` has the names that each function uses. A `break` in a helper counts too."""
        breaking = {each.function for each in violations if each.rule is Rule.BREAK}
        helpers = breaking - FUNCTIONS.keys()
        zeroed = [
            name
            for name in works
            if self.zero_for_break and (name in breaking or helpers & uses.get(name, set()))
        ]
        earned = {
            name: weight if name in works and name not in zeroed else 0
            for name, weight in self.weights.items()
        }
        broken = {each.rule for each in violations}
        lost = {
            rule: points for rule, points in self.deductions.items() if rule in broken and points
        }
        mark, total = max(0, sum(earned.values()) - sum(lost.values())), sum(self.weights.values())
        return Score(round(mark, 2), round(total, 2), self.weights, earned, zeroed, lost)

    def with_usual_names(self, source: str, defined: Collection[str]) -> str:
        """Swaps each other name with the usual one, so that a variable of that name still works."""
        for usual, others in self.names.items():
            if usual not in defined and (used := next((n for n in others if n in defined), None)):
                swap = {usual: used, used: usual}
                source = "".join(swap.get(word, word) for word in re.split(r"(\w+)", source))
        return source


DEFAULT_SCHEME = Scheme()


class SchemeError(ValueError):
    """Its message begins with the key that is wrong."""


def read_scheme(path: Path) -> Scheme:
    data = read_start(path, MAX_BYTES + 1)
    try:
        if len(data) > MAX_BYTES:
            raise SchemeError(f"the file is over {MAX_BYTES // 1024} KB")
        return _parse(parse_toml(decode(data)[0]))
    except (SchemeError, TomlError) as error:
        raise CommandError(f"--scheme {path}: {error}") from None


def _parse(settings: dict[str, Any]) -> Scheme:
    _check_keys("", settings, SETTINGS)
    title, zero = settings.get("title", Scheme.title), settings.get("zero_for_break", True)
    if not (isinstance(title, str) and title.strip()):
        raise SchemeError('title must be some text in quotation marks, such as "Assignment 2"')
    if not isinstance(zero, bool):
        raise SchemeError("zero_for_break must be true or false")
    weights = {**DEFAULT_SCHEME.weights, **_points(settings, "weights", FUNCTIONS)}
    if not any(weights.values()):
        raise SchemeError("weights must give some function more than 0")
    return Scheme(
        title, zero, weights, _points(settings, "deductions", list(Rule)), _names(settings)
    )


def _table(settings: dict[str, Any], name: str, keys: Collection[str]) -> dict[str, Any]:
    table = settings.get(name, {})
    if not isinstance(table, dict):
        raise SchemeError(f"{name} must be a table. Write [{name}] on a line of its own")
    _check_keys(f"{name}.", table, keys)
    return table


def _check_keys(prefix: str, table: dict[str, Any], known: Collection[str]) -> None:
    for key in table:
        if key not in known:
            near = get_close_matches(key, list(known), n=1, cutoff=0.75)
            advice = f"Did you mean {near[0]}?" if near else f"The keys are {', '.join(known)}."
            if prefix and key in SETTINGS:
                advice = "Move this line above the first table."
            elif not prefix and key in FUNCTIONS:
                advice = "Write [weights] or [names] on a line above it."
            raise SchemeError(f"{prefix}{key} is not a known key. {advice}")


def _points(settings: dict[str, Any], name: str, keys: Collection[str]) -> dict[str, float]:
    table = _table(settings, name, keys)
    for key, points in table.items():
        if type(points) not in (int, float) or not 0 <= points <= MAX_POINTS:
            raise SchemeError(f"{name}.{key} must be a number from 0 to {MAX_POINTS:,}")
    return table


def _names(settings: dict[str, Any]) -> dict[str, list[str]]:
    names, taken = {}, set(FUNCTIONS)
    for key, given in _table(settings, "names", FUNCTIONS).items():
        names[key] = given if isinstance(given, list) else [given]
        for name in names[key]:
            if not (isinstance(name, str) and name.isidentifier()):
                raise SchemeError(f'names.{key} must be a list of names, such as ["is_valid_cell"]')
            if name in taken:
                raise SchemeError(f"names.{key} has {name}, which already names a function")
            taken.add(name)
    return names
