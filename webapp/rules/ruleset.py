"""The settings of a game: the board, the fleet and the options."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from webapp.rules.cells import ROW_LETTERS
from webapp.rules.errors import RuleError
from webapp.rules.grid import Grid

MAX_LETTERED_SIDE = len(ROW_LETTERS)  # Pages name a row by one letter.
MAX_SHIPS = 26
MAX_SHIP_SIZE = 10


class Turn(StrEnum):
    SINGLE = "single"
    AGAIN = "again"  # A hit earns another shot.
    SALVO = "salvo"  # One shot for each ship afloat, all chosen before any is answered.


class Ship(NamedTuple):
    name: str
    size: int


CLASSIC_FLEET = (
    Ship("Carrier", 5),
    Ship("Battleship", 4),
    Ship("Cruiser", 3),
    Ship("Submarine", 3),
    Ship("Destroyer", 2),
)


def fleet_faults(ships: Sequence[Ship]) -> dict[int, str]:
    """Returns a message for each ship with a bad name or size, by its position in the fleet."""
    faults = {}
    names = set()
    for number, (name, size) in enumerate(ships):
        key = " ".join(name.casefold().split())
        if not key:
            faults[number] = "Give this ship a name."
        elif key in names:
            faults[number] = f"Two ships are named {name}. Give each its own name."
        elif not 1 <= size <= MAX_SHIP_SIZE:
            faults[number] = f"{name} must have a size from 1 to {MAX_SHIP_SIZE}."
        names.add(key)
    return faults


@dataclass(frozen=True)
class Rules:
    width: int = 10
    height: int = 10
    ships: tuple[Ship, ...] = CLASSIC_FLEET
    no_touch: bool = False
    turn: Turn = Turn.SINGLE
    name_hits: bool = False

    def __post_init__(self) -> None:
        if self.width < 1 or self.height < 1:
            raise RuleError("A board needs at least one row and one column.")
        if not 1 <= len(self.ships) <= MAX_SHIPS:
            raise RuleError(f"A fleet needs from 1 to {MAX_SHIPS} ships.")
        for fault in fleet_faults(self.ships).values():
            raise RuleError(fault)

    @cached_property
    def grid(self) -> Grid:
        return Grid(self.width, self.height)

    @cached_property
    def sizes(self) -> tuple[int, ...]:
        return tuple(ship.size for ship in self.ships)

    @property
    def salvo(self) -> bool:
        return self.turn is Turn.SALVO

    def plays_as(self, other: "Rules") -> bool:
        """Checks if the two sets of rules are the same, apart from the ships' names."""
        return self.sizes == other.sizes and replace(self, ships=other.ships) == other

    def claim(self, place: int) -> int:
        """Returns the cells that other ships may not use when a ship lies at this place."""
        return self.grid.around(place) if self.no_touch else place


CLASSIC = Rules()
QUICK = Rules(6, 6, CLASSIC_FLEET[2:])
RUSSIAN = Rules(
    ships=(
        Ship("Battleship", 4),
        *(Ship(f"Cruiser {number}", 3) for number in (1, 2)),
        *(Ship(f"Destroyer {number}", 2) for number in (1, 2, 3)),
        *(Ship(f"Boat {number}", 1) for number in (1, 2, 3, 4)),
    ),
    no_touch=True,
    turn=Turn.AGAIN,
)
SALVO = Rules(turn=Turn.SALVO)
PRESETS = {"classic": CLASSIC, "quick": QUICK, "russian": RUSSIAN, "salvo": SALVO}
