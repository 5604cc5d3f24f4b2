"""A setup in the making, as the form's plain fields, and the buttons that edit it."""

from collections.abc import Mapping
from random import Random

from flask import request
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
# One row more than a fleet may have, so that too many is refused and not cut short.
ROW_NUMBERS = range(MAX_SHIPS + 1)
KNOWN_FIELDS = {
    *("mode", "level", "player", "width", "height", "turn", *OPTIONS),
    *(f"ships-{row}-{part}" for row in ROW_NUMBERS for part in ROW_PARTS),
}
PREVIEW_WORK = 150_000


def with_rules(fields: Mapping[str, str], rules: Rules) -> Fields:
    """The same choices and placements, under these rules."""
    kept = ["mode", "level", "player"]
    changed = {"width": str(rules.width), "height": str(rules.height), "turn": rules.turn}
    changed |= {option: "y" for option in OPTIONS if getattr(rules, option)}
    for row, (name, size) in enumerate(rules.ships):
        kept += [f"ships-{row}-start", f"ships-{row}-direction"]
        changed |= {f"ships-{row}-title": name, f"ships-{row}-size": str(size)}
    return {name: fields[name] for name in kept if name in fields} | changed


def cleared(fields: Mapping[str, str]) -> Fields:
    """With no ship placed."""
    return {
        name: value for name, value in fields.items() if not name.endswith(("-start", "-direction"))
    }


def with_preset(fields: Fields, name: str | None) -> Fields:
    return with_rules(cleared(fields), PRESETS[name]) if name in PRESETS else fields


def posted_fields() -> Fields:
    """What was sent, after the buttons that only edit it."""
    form = request.form
    known = {name: form[name] for name in form if name in KNOWN_FIELDS}
    fields = with_preset(known, form.get("preset"))
    if "clear" in form or "shuffle" in form:
        fields = cleared(fields)
    return _with_another_ship(fields) if "add" in form else fields


def _with_another_ship(fields: Fields) -> Fields:
    """In a new row or, when there are no more, in one that is left out."""
    rows = [row for row in range(MAX_SHIPS) if f"ships-{row}-size" not in fields]
    rows += [row for row in range(MAX_SHIPS) if f"ships-{row}-omit" in fields]
    if not rows:
        return fields
    prefix = f"ships-{rows[0]}-"
    others = {name: value for name, value in fields.items() if not name.startswith(prefix)}
    return others | {f"{prefix}title": f"Ship {rows[0] + 1}", f"{prefix}size": "2"}


class Draft:
    """The form, judged: its rules and placed ships, as far as they are legal."""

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
        """A faultless form, spelled afresh from what was understood: this is what may be stored."""
        form = self.form
        values = (form.mode, form.level, form.width, form.height, form.turn)
        fields = {field.name: str(field.data) for field in values}
        fields["player"] = (form.player.data or "")[:MAX_NAME]
        fields |= {option: "y" for option in OPTIONS if form[option].data}
        for row in (entry.form for entry in form.ships):
            # A row that is left out was not judged, so it is cut to fit.
            fields[row.title.name] = (row.title.data or "")[:MAX_NAME]
            fields[row.size.name] = str(min(max(row.size.data or 1, 1), MAX_SHIP_SIZE))
            if row.omit.data:
                fields[row.omit.name] = "y"
        return fields | self._spelled(self.placed)

    def layout(self, rng: Random, budget: Budget) -> Layout | None:
        """The placed ships, and the rest at random. If None, the form says why."""
        if self.rules is None or self.form.faults:
            return None
        try:
            return random_layout(self.rules, rng, self.placed, budget)
        except (NoRoomError, NoLayoutFoundError) as error:
            self.form.form_errors.append(str(error))
            return None

    def previewed(self, rng: Random) -> "Draft":
        """Warns of a dead end before Start does, and fills in ships if a button asked."""
        if "shuffle" in request.form or "fill" in request.form:
            layout = self.layout(rng, Budget())
            return Draft(self.fields | self._spelled(dict(enumerate(layout)))) if layout else self
        if self.rules:
            try:
                random_layout(self.rules, rng, self.placed, Budget(PREVIEW_WORK))
            except NoRoomError as error:
                self.form.form_errors.append(str(error))
            except NoLayoutFoundError:
                pass  # Start searches for longer.
        return self

    def _spelled(self, placed: Mapping[int, Placement]) -> Fields:
        fields = {}
        for ship, placement in placed.items():
            row = self.form.fleet[ship]
            fields[row.start.name] = format_cell(placement.start)
            fields[row.direction.name] = placement.direction
        return fields
