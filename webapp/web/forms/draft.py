"""A setup that is not yet started, held as the form's fields, and the buttons that edit it."""

from collections.abc import Mapping
from random import Random

from flask import abort, request
from werkzeug.datastructures import MultiDict

from webapp.rules.cells import Layout, Placement, format_cell
from webapp.rules.errors import NoLayoutFoundError, NoRoomError
from webapp.rules.messages import Message
from webapp.rules.ruleset import MAX_SHIP_SIZE, MAX_SHIPS, PRESETS, Rules
from webapp.rules.search.budget import Budget
from webapp.rules.search.placing import layout_keeping
from webapp.rules.ship_names import CODES_BY_ENGLISH_NAME, STANDARD_NAMES
from webapp.rules.view import View
from webapp.web.display.boards import Board, fleet_board
from webapp.web.forms.fields import MAX_NAME, plain_name
from webapp.web.forms.setup import Placements, SetupForm
from webapp.web.translating import translate

Fields = dict[str, str]

OPTIONS = ("no_touch", "name_hits")
PLACE_PARTS = ("start", "direction", "accepted", "random")
ROW_PARTS = ("title", "code", "offered", "size", "omit", *PLACE_PARTS)
# This allows one row too many, so that a fleet that is too large is refused and not shortened.
ROW_NUMBERS = range(MAX_SHIPS + 1)
KNOWN_FIELDS = {
    *("mode", "level", "player", "clock", "width", "height", "turn", *OPTIONS),
    *(f"ships-{row}-{part}" for row in ROW_NUMBERS for part in ROW_PARTS),
}


def with_rules(fields: Mapping[str, str], rules: Rules) -> Fields:
    """Returns the fields with other rules. The other choices and the placements stay."""
    kept = ["mode", "level", "player", "clock"]
    changed = {"width": str(rules.width), "height": str(rules.height), "turn": rules.turn}
    changed |= {option: "y" for option in OPTIONS if getattr(rules, option)}
    for row, ship in enumerate(rules.ships):
        kept += [f"ships-{row}-{part}" for part in PLACE_PARTS]
        changed |= {f"ships-{row}-code": ship.code, f"ships-{row}-size": str(ship.size)}
        changed |= {} if ship.code else {f"ships-{row}-title": ship.name}
    return {name: fields[name] for name in kept if name in fields} | changed


def cleared(fields: Mapping[str, str]) -> Fields:
    """Returns the fields with no ship placed."""
    return {name: value for name, value in fields.items() if not name.endswith(PLACE_PARTS)}


def accepted(fields: Fields) -> Fields:
    """Returns the fields with the player's ships marked as placed earlier, so they can give way."""
    rows = [name.removesuffix("start") for name in fields if name.endswith("start")]
    return fields | {
        f"{row}accepted": f"{start} {fields.get(f'{row}direction', 'across')}"
        for row in rows
        if (start := fields[f"{row}start"])
    }


def with_layout(fields: Fields, layout: Layout) -> Fields:
    """Returns the fields with each ship at this place, as if the site had placed it."""
    return fields | {
        f"ships-{row}-random": f"{format_cell(start)} {direction}"
        for row, (start, direction, _) in enumerate(layout)
    }


def with_preset(fields: Fields, name: str | None) -> Fields:
    """Returns the fields with a preset's rules. Each place goes to a ship of the same size."""
    if name not in PRESETS:
        return fields
    rules, before = PRESETS[name], Draft(fields)
    if rules == before.rules:
        return fields
    fields = accepted(fields)
    places: Fields = {}
    ships = dict(enumerate(rules.ships))
    # The player's ships go first. Among those, a ship that is in both fleets keeps its own place.
    rows = sorted(
        before.form.fleet,
        key=lambda row: (not row.chosen, row.ship not in rules.ships),
    )
    for row in rows:
        if alike := [number for number, ship in ships.items() if ship.size == row.size.data]:
            heir = min(alike, key=lambda number: ships[number].name != row.ship.name)
            del ships[heir]
            given = (part for part in PLACE_PARTS if row[part].name in fields)
            places |= {f"ships-{heir}-{part}": fields[row[part].name] for part in given}
    return with_rules(cleared(fields) | places, rules)


def posted_fields() -> Fields:
    """Returns the posted fields, after applying the button that was pressed to edit them."""
    form = request.form
    known = {name: form[name] for name in form if name in KNOWN_FIELDS}
    rows = {int(name.split("-")[1]) for name in known if name.startswith("ships-")}
    if rows != set(range(len(rows))):
        abort(
            422,
            Message(
                "The rows of ships must be numbered from 0, with no gaps. Nothing was changed."
            ),
        )
    fields = with_preset(known, form.get("preset"))
    if "shuffle" in form:
        fields = cleared(fields)
    return _with_another_ship(fields) if "add" in form else fields


def _with_another_ship(fields: Fields) -> Fields:
    """Adds a ship in a new row. If all rows are used, it takes a row that is left out."""
    rows = [row for row in range(MAX_SHIPS) if f"ships-{row}-size" not in fields]
    rows += [row for row in range(MAX_SHIPS) if f"ships-{row}-omit" in fields]
    if not rows:
        return fields
    prefix = f"ships-{rows[0]}-"
    others = {name: value for name, value in fields.items() if not name.startswith(prefix)}
    return others | {f"{prefix}code": f"ship-{rows[0] + 1}", f"{prefix}size": "2"}


def _with_standard_names(fields: Fields) -> Fields:
    """Writes each standard name in the reader's language, unless the player typed another."""
    named = dict(fields)
    for row in (f"ships-{number}-" for number in ROW_NUMBERS):
        title, code, offered = (fields.get(row + part) for part in ("title", "code", "offered"))
        if code is None:  # A setup that release 1 stored has English names, and no codes.
            code, offered = CODES_BY_ENGLISH_NAME.get(title or ""), title
        if code in STANDARD_NAMES:
            name = plain_name(translate(STANDARD_NAMES[code]))
            title = name if title is None or title == offered else title
            named |= {f"{row}title": title, f"{row}code": code, f"{row}offered": name}
    return named


class Draft:
    """The validated setup form, with its rules and its legally placed ships."""

    def __init__(self, fields: Fields) -> None:
        self.form = SetupForm(MultiDict(_with_standard_names(fields)))
        self.form.validate()
        self.rules = self.form.read_rules()
        self.given = self.form.read_placements(self.rules) if self.rules else Placements({}, {}, {})
        self.placed: dict[int, Placement] = self.given.typed | self.given.kept | self.given.random
        self.displaced = False  # A ship that the player had placed no longer fitted.

    @property
    def board(self) -> Board | None:
        return fleet_board(self.placed, View(self.rules)) if self.rules else None

    def parsed(self) -> Fields:
        """Returns a valid form's fields, rebuilt from the parsed values, for storing."""
        form = self.form
        values = (form.mode, form.level, form.clock, form.width, form.height, form.turn)
        fields = {field.name: str(field.data) for field in values}
        fields["player"] = (form.player.data or "")[:MAX_NAME]
        fields |= {option: "y" for option in OPTIONS if form[option].data}
        for row in (entry.form for entry in form.ships):
            # A row that is left out was not validated, so its values are limited here.
            fields[row.code.name] = row.ship.code
            if not row.ship.code:
                fields[row.title.name] = row.ship.name[:MAX_NAME]
            fields[row.size.name] = str(min(max(row.size.data or 1, 1), MAX_SHIP_SIZE))
            if row.omit.data:
                fields[row.omit.name] = "y"
            elif row.accepted.data and form.asks("fleet"):
                # A random place is not stored, or every game would have the same fleet.
                fields |= {field.name: str(field.data) for field in (row.start, row.direction)}
        return fields

    def arrange(self, rng: Random, budget: Budget, *, final: bool) -> Layout | None:
        """Places the remaining ships at random. On failure, it adds the reason to the form.

        A search that runs out of budget is a failure only if it is `final`.
        """
        if self.rules is None:
            return None
        try:
            layout = layout_keeping(self.rules, self._ships_to_keep(), rng, budget)
        except (NoRoomError, NoLayoutFoundError) as error:
            if final or isinstance(error, NoRoomError):
                self.form.form_errors.append(error.message)
            return None
        if self.form.asks("fleet"):  # A solo game's layout is the secret to be found.
            self._show(layout)
        return layout

    def _ships_to_keep(self) -> list[dict[int, Placement]]:
        """Returns the sets of ships to build the layout around, from the best to the worst."""
        typed, kept, random = self.given
        choices = [self.placed] if random else []
        if typed:
            return [*choices, typed | kept]
        # Only a change of rules can leave no room now. The player's ships give way one by one.
        ships = list(kept.items())
        return choices + [dict(ships[:count]) for count in range(len(ships), -1, -1)]

    def _show(self, layout: Layout) -> None:
        own = self.given.typed | self.given.kept
        self.placed = dict(enumerate(layout))
        for (ship, placement), row in zip(self.placed.items(), self.form.fleet, strict=True):
            chosen = own.get(ship) == placement
            self.displaced |= bool(row.chosen and not chosen and not row.start.errors)
            row.show(placement, chosen=chosen)
