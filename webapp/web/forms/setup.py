"""The setup form: the rules, and the place of each ship. The rules package validates both."""

from typing import NamedTuple

from wtforms import (
    BooleanField,
    Field,
    FieldList,
    Form,
    FormField,
    HiddenField,
    SelectChoice,
    StringField,
)

from webapp.play.modes import setup_modes
from webapp.rules.cells import Direction, Placement, format_cell, parse_cell
from webapp.rules.errors import RuleError
from webapp.rules.layouts import fitting, layout_faults
from webapp.rules.messages import Message
from webapp.rules.ruleset import MAX_LETTERED_SIDE, MAX_SHIP_SIZE, Rules, Ship, Turn, fleet_faults
from webapp.rules.ship_names import STANDARD_NAMES
from webapp.web.display.wording import CLOCK_NAMES, LEVEL_NAMES, MODE_NAMES, TURN_NAMES
from webapp.web.forms.fields import (
    MAX_NAME,
    CellField,
    Menu,
    Radios,
    SiteForm,
    WholeNumberField,
    add_error,
    options,
    plain_name,
    short_name,
)
from webapp.web.translating import translate


class ShipForm(Form):
    # This cannot be `name`, because WTForms uses that attribute for the row itself.
    title = StringField(validators=[short_name], filters=[plain_name])
    size = WholeNumberField(Message("Size"), MAX_SHIP_SIZE)
    omit = BooleanField(Message("Leave out"))
    start = CellField()
    direction = Menu(
        choices=options({"across": Message("Across"), "down": Message("Down")}),
        default="across",
    )
    # These say where the page showed the ship, such as "B7 down". A ship that the player placed
    # has `accepted`. Any other ship has `random`, and its `start` is empty.
    accepted = HiddenField()
    random = HiddenField()
    # The code of the ship's standard name, and that name as the page offered it in `title`.
    code = HiddenField()
    offered = HiddenField()

    @property
    def ship(self) -> Ship:
        size = self.size.data or 0
        if self.code.data in STANDARD_NAMES and self.title.data == self.offered.data:
            return Ship.standard(self.code.data, size)
        return Ship(self.title.data or "", size)

    @property
    def chosen(self) -> Placement | None:
        """Returns the place that the player asks for."""
        if not self.start.cell or self.direction.errors:
            return None
        return Placement(self.start.cell, Direction(self.direction.data), self.size.data or 0)

    @property
    def shown(self) -> Placement | None:
        """Returns the place that the page showed, unless the player has emptied their own."""
        text = (self.start.data and self.accepted.data) or self.random.data or ""
        try:
            start, direction = text.rsplit(maxsplit=1)
            return Placement(parse_cell(start), Direction(direction), self.size.data or 0)
        except (RuleError, ValueError):
            return None

    def show(self, placement: Placement, *, chosen: bool) -> None:
        """Records where the next page shows the ship. A mistake stays, to be corrected."""
        start = format_cell(placement.start)
        text = f"{start} {placement.direction}"
        self.accepted.data, self.random.data = (text, "") if chosen else ("", text)
        if chosen:
            self.start.data = start
        elif not (self.start.errors or self.direction.errors):
            self.start.data, self.direction.data = "", Direction.ACROSS


class Placements(NamedTuple):
    """The ships that fit together, by their numbers in the fleet."""

    typed: dict[int, Placement]  # The player has just placed these.
    kept: dict[int, Placement]  # The player placed these earlier.
    random: dict[int, Placement]  # The site placed these.


def _mode_options() -> list[SelectChoice]:
    return [SelectChoice(code, translate(MODE_NAMES[code])) for code in setup_modes()]


class SetupForm(SiteForm):
    mode = Radios(
        Message("Opponent"),
        choices=_mode_options,
        default="computer",
    )
    level = Radios(Message("Level"), choices=options(LEVEL_NAMES), default="medium")
    player = StringField(Message("Your name"), [short_name], filters=[plain_name])
    clock = Radios(
        Message("Time for a turn"),
        choices=options({"": Message("No limit")} | CLOCK_NAMES),
        default="",
    )
    width = WholeNumberField(Message("Width"), MAX_LETTERED_SIDE)
    height = WholeNumberField(Message("Height"), MAX_LETTERED_SIDE)
    no_touch = BooleanField(Message("Ships may not touch, even at corners"))
    turn = Radios(Message("Shots in a turn"), choices=options(TURN_NAMES), default="single")
    name_hits = BooleanField(Message("Each hit says which ship was hit"))
    fixed = BooleanField()  # The game already has its rules. Only the server sets this.
    ships = FieldList(FormField(ShipForm))

    @property
    def fleet(self) -> list[ShipForm]:
        """Returns the rows of the ships that are not left out."""
        return [row.form for row in self.ships if not row.form.omit.data]

    def asks(self, part: str) -> bool:
        """Checks if the chosen mode shows this part of the form."""
        mode = setup_modes().get(self.mode.data)
        return mode is None or part in mode.asks

    def _clear_hidden_errors(self) -> None:
        """A hidden field is not used, so its errors do not matter."""
        hidden: list[Field] = [] if self.asks("name") else [self.player]
        for row in (entry.form for entry in self.ships):
            if row.omit.data:
                hidden += row
            elif not self.asks("fleet"):
                hidden += [row.start, row.direction]
        for field in hidden:
            field.errors = []

    def read_rules(self) -> Rules | None:
        """Returns the rules, or None after adding errors to the fields. Call `validate` first."""
        self._clear_hidden_errors()
        fleet = self.fleet
        needed = [self.width, self.height, self.turn, *(row.size for row in fleet)]
        if any(field.errors for field in needed):
            return None
        if not self.fixed.data:  # Fixed names may clash in this language, and cannot be changed.
            as_shown = [Ship(row.title.data or "", row.size.data or 0) for row in fleet]
            for number, fault in fleet_faults(as_shown).items():
                add_error(fleet[number].title, fault)
            if any(row.title.errors for row in fleet):
                return None
        ships = tuple(row.ship for row in fleet)
        chosen = self.no_touch.data, Turn(self.turn.data), self.name_hits.data
        try:
            return Rules(self.width.data or 0, self.height.data or 0, ships, *chosen)
        except RuleError as error:
            self.form_errors.append(error.message)
            return None

    def read_placements(self, rules: Rules) -> Placements:
        """Adds an error to each ship that the player has just placed wrongly.

        Any other ship that does not fit is left out with no error, to be placed afresh.
        """
        rows = dict(enumerate(self.fleet if self.asks("fleet") else []))
        chosen = {ship: place for ship, row in rows.items() if (place := row.chosen)}
        shown = {ship: place for ship, row in rows.items() if (place := row.shown)}
        earlier = {
            ship: place
            for ship, place in chosen.items()
            if rows[ship].accepted.data and place == shown.get(ship)
        }
        kept = fitting(rules, earlier)
        typed = {ship: place for ship, place in chosen.items() if ship not in earlier}
        for ship, fault in layout_faults(rules, kept | typed).items():
            add_error(rows[ship].start, fault)
            del typed[ship]
        own = kept | typed
        others = {ship: place for ship, place in shown.items() if ship not in own}
        fit = fitting(rules, own | others)
        return Placements(typed, kept, {ship: fit[ship] for ship in others if ship in fit})

    @property
    def faults(self) -> list[str]:
        """Returns every error message, worded so that it makes sense away from its field."""
        fields = [field for field in self if field is not self.ships]
        found = [*self.form_errors, *(error for field in fields for error in field.errors)]
        for number, row in enumerate(self.fleet, 1):
            name = (row.title.data or "")[:MAX_NAME] or Message("Ship {number}", number=number)
            for error in (error for field in row for error in field.errors):
                names_it = isinstance(error, Message) and "ship" in error.values
                found.append(
                    error if names_it else Message("{ship}: {problem}", ship=name, problem=error)
                )
        return found
