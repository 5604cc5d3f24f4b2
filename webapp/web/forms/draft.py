"""A setup that is not yet started, held as the form's fields, and the buttons that edit it."""

from collections.abc import Mapping
from random import Random

from flask import abort, request
from werkzeug.datastructures import MultiDict

from webapp.rules.cells import Layout, Placement, format_cell
from webapp.rules.errors import NoLayoutFoundError, NoRoomError
from webapp.rules.ruleset import MAX_SHIP_SIZE, MAX_SHIPS, PRESETS, Rules
from webapp.rules.search.budget import Budget
from webapp.rules.search.placing import random_layout
from webapp.rules.view import View
from webapp.web.display.boards import Board, fleet_board
from webapp.web.forms.fields import MAX_NAME
from webapp.web.forms.setup import SetupForm

Fields = dict[str, str]

OPTIONS = ("no_touch", "name_hits")
ROW_PARTS = ("title", "size", "omit", "start", "direction")
# This allows one row too many, so that a fleet that is too large is refused and not shortened.
ROW_NUMBERS = range(MAX_SHIPS + 1)
KNOWN_FIELDS = {
    *("mode", "level", "player", "width", "height", "turn", *OPTIONS),
    *(f"ships-{row}-{part}" for row in ROW_NUMBERS for part in ROW_PARTS),
}
PREVIEW_WORK = 150_000


def with_rules(fields: Mapping[str, str], rules: Rules) -> Fields:
    """Returns the fields with other rules. The mode, level, name and placements stay."""
    kept = ["mode", "level", "player"]
    changed = {"width": str(rules.width), "height": str(rules.height), "turn": rules.turn}
    changed |= {option: "y" for option in OPTIONS if getattr(rules, option)}
    for row, (name, size) in enumerate(rules.ships):
        kept += [f"ships-{row}-start", f"ships-{row}-direction"]
        changed |= {f"ships-{row}-title": name, f"ships-{row}-size": str(size)}
    return {name: fields[name] for name in kept if name in fields} | changed


def cleared(fields: Mapping[str, str]) -> Fields:
    """Returns the fields with no ship placed."""
    return {
        name: value for name, value in fields.items() if not name.endswith(("-start", "-direction"))
    }


def with_preset(fields: Fields, name: str | None) -> Fields:
    return with_rules(cleared(fields), PRESETS[name]) if name in PRESETS else fields


def posted_fields() -> Fields:
    """Returns the posted fields, after applying the button that was pressed to edit them."""
    form = request.form
    known = {name: form[name] for name in form if name in KNOWN_FIELDS}
    rows = {int(name.split("-")[1]) for name in known if name.startswith("ships-")}
    if rows != set(range(len(rows))):
        abort(422, "The rows of ships must be numbered from 0, with no gaps. Nothing was changed.")
    fields = with_preset(known, form.get("preset"))
    if "clear" in form or "shuffle" in form:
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
    return others | {f"{prefix}title": f"Ship {rows[0] + 1}", f"{prefix}size": "2"}


class Draft:
    """The validated setup form, with its rules and its legally placed ships."""

    def __init__(self, fields: Fields) -> None:
        self.fields = fields
        self.form = SetupForm(MultiDict(self.fields))
        self.form.validate()
        self.rules = self.form.read_rules()
        self.placed = self.form.read_placements(self.rules) if self.rules else {}

    @property
    def board(self) -> Board | None:
        return fleet_board(self.placed, View(self.rules)) if self.rules else None

    def parsed(self) -> Fields:
        """Returns a valid form's fields, rebuilt from the parsed values, for storing."""
        form = self.form
        values = (form.mode, form.level, form.width, form.height, form.turn)
        fields = {field.name: str(field.data) for field in values}
        fields["player"] = (form.player.data or "")[:MAX_NAME]
        fields |= {option: "y" for option in OPTIONS if form[option].data}
        for row in (entry.form for entry in form.ships):
            # A row that is left out was not validated, so its values are limited here.
            fields[row.title.name] = (row.title.data or "")[:MAX_NAME]
            fields[row.size.name] = str(min(max(row.size.data or 1, 1), MAX_SHIP_SIZE))
            if row.omit.data:
                fields[row.omit.name] = "y"
        return fields | self._placement_fields(self.placed)

    def layout(self, rng: Random, budget: Budget) -> Layout | None:
        """Places the remaining ships at random. On failure, it adds the reason to the form."""
        if self.rules is None or self.form.faults:
            return None
        try:
            return random_layout(self.rules, rng, self.placed, budget)
        except (NoRoomError, NoLayoutFoundError) as error:
            self.form.form_errors.append(str(error))
            return None

    def previewed(self, rng: Random) -> "Draft":
        """Fills in ships if a button asked for that, or warns if the remaining ships cannot fit."""
        if "shuffle" in request.form or "fill" in request.form:
            layout = self.layout(rng, Budget())
            return (
                Draft(self.fields | self._placement_fields(dict(enumerate(layout))))
                if layout
                else self
            )
        if self.rules:
            try:
                random_layout(self.rules, rng, self.placed, Budget(PREVIEW_WORK))
            except NoRoomError as error:
                self.form.form_errors.append(str(error))
            except NoLayoutFoundError:
                pass  # The Start button will search for longer.
        return self

    def _placement_fields(self, placed: Mapping[int, Placement]) -> Fields:
        fields = {}
        for ship, placement in placed.items():
            row = self.form.fleet[ship]
            fields[row.start.name] = format_cell(placement.start)
            fields[row.direction.name] = placement.direction
        return fields
