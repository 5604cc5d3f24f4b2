"""The names that the game itself gives to ships. Each is stored as a code, and translated."""

from string import ascii_lowercase

from webapp.rules.messages import Message

STANDARD_NAMES = {
    "carrier": Message("Carrier"),
    "battleship": Message("Battleship"),
    "cruiser": Message("Cruiser"),
    "submarine": Message("Submarine"),
    "destroyer": Message("Destroyer"),
    **{f"cruiser-{n}": Message("Cruiser {number}", number=n) for n in (1, 2)},
    **{f"destroyer-{n}": Message("Destroyer {number}", number=n) for n in (1, 2, 3)},
    **{f"boat-{n}": Message("Boat {number}", number=n) for n in (1, 2, 3, 4)},
    # A ship that a player adds has a number, and a ship from a game file has a letter.
    **{f"ship-{n}": Message("Ship {number}", number=n) for n in range(1, 27)},
    **{f"ship-{each}": Message("Ship {letter}", letter=each) for each in ascii_lowercase},
}
CODES_BY_ENGLISH_NAME: dict[str, str] = {name: code for code, name in STANDARD_NAMES.items()}
