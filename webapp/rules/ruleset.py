"""The settings of a game: the board, the fleet and the options."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from webapp.rules.cells import ROW_LETTERS
from webapp.rules.errors import RuleError
from webapp.rules.grid import Grid
from webapp.rules.messages import Message
from webapp.rules.ship_names import CODES_BY_ENGLISH_NAME, STANDARD_NAMES

MAX_LETTERED_SIDE = len(ROW_LETTERS)  # Pages name a row by one letter.
MAX_SHIPS = 26
MAX_SHIP_SIZE = 10


class Turn(StrEnum):
    SINGLE = "single"
    AGAIN = "again"  # A hit earns another shot.
    SALVO = "salvo"  # One shot for each ship afloat, all chosen before any is answered.


class Ship(NamedTuple):
    name: str  # One of STANDARD_NAMES, or plain text that somebody typed.
    size: int

    @classmethod
    def standard(cls, code: str, size: int) -> "Ship":
        return cls(STANDARD_NAMES[code], size)

    @property
    def code(self) -> str:
        """Returns "" for a typed name, even one that is spelled like a standard name.

        >>> Ship.standard("carrier", 5).code, Ship("Carrier", 5).code
        ('carrier', '')
        """
        return CODES_BY_ENGLISH_NAME[self.name] if isinstance(self.name, Message) else ""


CLASSIC_FLEET = (
    Ship.standard("carrier", 5),
    Ship.standard("battleship", 4),
    Ship.standard("cruiser", 3),
    Ship.standard("submarine", 3),
    Ship.standard("destroyer", 2),
)


def fleet_faults(ships: Sequence[Ship]) -> dict[int, Message]:
    """Returns a message for each ship with a bad name or size, by its position in the fleet."""
    faults = {}
    names = set()
    for number, (name, size) in enumerate(ships):
        # A standard name differs from every typed name, because its words depend on the reader.
        key = ships[number].code, " ".join(name.casefold().split())
        if not name.strip():
            faults[number] = Message("Give this ship a name.")
        elif key in names:
            faults[number] = Message(
                "Two ships are named {ship}. Give each its own name.", ship=name
            )
        elif not 1 <= size <= MAX_SHIP_SIZE:
            faults[number] = Message(
                "{ship} must have a size from 1 to {most}.", ship=name, most=MAX_SHIP_SIZE
            )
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
            raise RuleError(Message("A board needs at least one row and one column."))
        if not 1 <= len(self.ships) <= MAX_SHIPS:
            raise RuleError(Message("A fleet needs from 1 to {most} ships.", most=MAX_SHIPS))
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
        Ship.standard("battleship", 4),
        *(Ship.standard(f"cruiser-{number}", 3) for number in (1, 2)),
        *(Ship.standard(f"destroyer-{number}", 2) for number in (1, 2, 3)),
        *(Ship.standard(f"boat-{number}", 1) for number in (1, 2, 3, 4)),
    ),
    no_touch=True,
    turn=Turn.AGAIN,
)
SALVO = Rules(turn=Turn.SALVO)
PRESETS = {"classic": CLASSIC, "quick": QUICK, "russian": RUSSIAN, "salvo": SALVO}
