"""The checks. Each raises CheckFailedError, and tries to fail only for its own requirement."""

import time
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import product

from webapp.exercise.board_flags import SHIPS
from webapp.exercise.conventions import Slip
from webapp.exercise.protocol import WATER
from webapp.exercise.server_check.boards import board_in
from webapp.exercise.server_check.known_fleet import (
    AT_RANDOM,
    DRAWN,
    FLEET,
    LETTERS,
    PLACED,
    RULES,
    has_its_shape,
)
from webapp.exercise.server_check.play_check import play_to_a_win
from webapp.exercise.server_check.server_under_test import (
    CheckFailedError,
    ServerUnderTest,
    ShowResult,
)
from webapp.rules.cells import Cell, Direction, Layout, Placement
from webapp.rules.ruleset import Rules
from webapp.rules.shots import Fleet

# The exercise's own example: the battleship has few places that are free.
CROWDED = (
    "--size=5,5 --carrier=1,1,v --battleship=r --cruiser=3,1,v --submarine=5,1,v --destroyer=4,1,v"
)
# Unchecked random ships overlap in over half of all fleets. About 20 fair fleets cover the board.
FEWEST_BOARDS, MOST_BOARDS = 15, 80
CLOCK_TICK = 1  # In seconds. A seed that is taken from the clock changes this often.
SIZES = ((7, 4), (5, 13))
# For each refusal: the flags that the server must accept, and the flags that it must refuse.
REFUSALS = {
    "too small": (
        "--size=5,5 --carrier=r",
        ["--size=4,4 --carrier=r", "--size=5,2 --carrier=r --battleship=r --cruiser=r"],
    ),
    "off the board": (
        "--size=10,10 --carrier=3,3,h",
        [f"--size=10,10 --carrier={at}" for at in ("7,1,h", "1,7,v", "11,1,v", "0,1,h", "1,0,v")],
    ),
    "overlapping": (
        "--size=10,10 --carrier=1,1,h --cruiser=3,3,v",
        [f"--size=10,10 --carrier=3,3,h --cruiser={at}" for at in ("3,3,v", "5,2,v", "7,3,h")],
    ),
}


class ServerChecks:
    def __init__(self, server: ServerUnderTest) -> None:
        self.server = server
        self.play_slips: list[Slip] = []  # Known once `play` has passed.

    @cached_property
    def _placed(self) -> ShowResult:
        return self.server.show(PLACED)

    @cached_property
    def _play_failure(self) -> CheckFailedError | None:
        """Returns the failure, if any, of a game with the ships where the flags put them."""
        return self._play_against(Fleet(RULES, FLEET))

    @cached_property
    def _only_shown_wrongly(self) -> bool:
        return self._placed.board != DRAWN and self._play_failure is None

    def show(self) -> None:
        shown = self._placed
        if not shown.board:  # Perhaps only manual placement is broken.
            shown = self.server.show(AT_RANDOM)
        if self._only_shown_wrongly or not set("".join(shown.board)) >= set(LETTERS + WATER):
            raise self._placed.failure("\n".join(DRAWN))

    def show_slips(self) -> list[Slip]:
        return [Slip.DECORATED] if self._placed.board != board_in(self._placed.output) else []

    def size_slips(self) -> list[Slip]:
        return self.server.sizing.slips if self.server.takes_size else [Slip.NO_SIZE]

    def manual_placement(self) -> None:
        if self._placed.board != DRAWN and not self._only_shown_wrongly:
            raise self._placed.failure("\n".join(DRAWN))

    def random_placement(self) -> None:
        seen: list[Layout] = []
        while len(seen) < FEWEST_BOARDS or (lack := _lack_of_variety(seen)):
            if len(seen) == MOST_BOARDS:
                expected = "ships all over the board, lying both ways"
                got = f"in {len(seen)} boards, {lack}"
                raise CheckFailedError(self.server.command(f"{AT_RANDOM} --show"), expected, got)
            seen.append(self._another_fleet(seen))
        for _ in range(3 if self.server.takes_size else 0):
            self._legal_fleet(self.server.show(CROWDED))

    def _another_fleet(self, seen: list[Layout]) -> Layout:
        for wait in (0, CLOCK_TICK):
            time.sleep(wait)
            if (fleet := self._legal_fleet(shown := self.server.show(AT_RANDOM))) not in seen:
                return fleet
        raise shown.failure("another board each time", "the same board again:")

    def _legal_fleet(self, shown: ShowResult) -> Layout:
        if not (fleet := _fleet_on(shown.board, self._letters)):
            raise shown.failure("five whole ships, each in a straight line")
        return fleet

    @cached_property
    def _letters(self) -> str:
        """Returns the letters that this server uses for its ships.

        The other checks read boards with these letters. So if a letter is wrong, only the check of
        --show fails.
        """
        board = self._placed.board
        if self._only_shown_wrongly and has_its_shape(board):
            return "".join(board[row][col] for (row, col), *_ in FLEET)
        return LETTERS

    def size(self) -> None:
        for width, height in SIZES:
            corner = f"{width - 1},{height},h"
            for place in (corner, "r"):  # Either may pass, because other checks cover placement.
                shown = self.server.show(f"--size={width},{height} --destroyer={place}")
                if list(map(len, shown.board)) == [width] * height:
                    break
            else:
                raise shown.failure(f"{height} rows of {width} cells")
            destroyer = Placement(Cell(height - 1, width - 2), Direction.ACROSS, 2)
            fleet = Fleet(Rules(width, height, SHIPS[-1:], name_hits=True), (destroyer,))
            flags = f"--size={width},{height} --destroyer={corner}"
            if self._play_failure is None and (fault := self._play_against(fleet, flags)):
                raise fault

    def refuses(self, fault: str) -> None:
        valid, faulty = REFUSALS[fault]
        if (control := self.server.show(valid)).status != 0 or not control.board:
            raise control.failure("a board: until it shows one, a refusal proves nothing")
        for shown in map(self.server.show, faulty):
            if shown.crashed:
                raise shown.failure(f"an error ({fault}), not a crash or a hang")
            says_more = bool(shown.error or set(shown.output) - set(control.output))
            if shown.status == 0 and (shown.board or not says_more):
                raise shown.failure(f"an error ({fault}), and no board")

    def play(self) -> None:
        """A server that misplaces its ships passes if it plays correctly on the board it shows."""
        shown = _fleet_on(self._placed.board, LETTERS)
        if self._play_failure and (
            shown in (None, FLEET) or self._play_against(Fleet(RULES, shown or FLEET))
        ):
            raise self._play_failure

    def _play_against(self, fleet: Fleet, flags: str = PLACED) -> CheckFailedError | None:
        try:
            slips = play_to_a_win(self.server, flags, fleet)
        except CheckFailedError as fault:
            return fault
        self.play_slips = list(dict.fromkeys([*self.play_slips, *slips]))
        return None


def _fleet_on(board: list[str], letters: str) -> Layout | None:
    """Returns the five whole ships on the board, or None. Two ships may share a letter."""
    cells = {Cell(y, x): mark for y, row in enumerate(board) for x, mark in enumerate(row)}
    cells = {cell: mark for cell, mark in cells.items() if mark != WATER}
    if Counter(cells.values()) != Counter("".join(map(str.__mul__, letters, RULES.sizes))):
        return None

    def fleets(ship: int, free: set[Cell]) -> Iterator[Layout]:
        if ship == len(SHIPS):
            yield ()
            return
        own = {cell for cell in free if cells[cell] == letters[ship]}
        for start, direction in product(sorted(own), Direction):
            place = Placement(start, direction, SHIPS[ship].size)
            if own >= set(place.cells):
                yield from ((place, *rest) for rest in fleets(ship + 1, free - set(place.cells)))

    return next(fleets(0, set(cells)), None)


def _lack_of_variety(fleets: list[Layout]) -> str | None:
    cells = {cell for fleet in fleets for ship in fleet for cell in ship.cells}
    for axis, noun in enumerate(("row", "column")):
        for unused in sorted(set(range(RULES.width)) - {cell[axis] for cell in cells}):
            return f"no ship ever lay in {noun} {unused + 1}"
    for (name, _), places in zip(SHIPS, zip(*fleets, strict=True), strict=True):
        if len({place.direction for place in places}) < len(Direction):
            return f"the {name} always lay the same way"
        middles = [place.cells[place.size // 2] for place in places]
        if len({(2 * row // RULES.height, 2 * col // RULES.width) for row, col in middles}) < 4:
            return f"the {name} never lay in one quarter of the board"
    return None
