"""Draws a fleet as lines of text."""

from string import ascii_lowercase

from webapp.rules.battleship_functions import EMPTY
from webapp.rules.cells import Layout
from webapp.rules.ruleset import Rules


def draw(rules: Rules, layout: Layout, symbols: str, water: str) -> str:
    """Returns the board as lines of text, with one symbol for each ship."""
    rows = [[water] * rules.width for _ in range(rules.height)]
    for symbol, placement in zip(symbols, layout, strict=False):
        for row, col in placement.cells:
            rows[row][col] = symbol
    return "".join("".join(row) + "\n" for row in rows)


def format_file(rules: Rules, layout: Layout) -> str:
    letters = ascii_lowercase[: len(layout)]
    head = f"{' '.join(letters)}\n{' '.join(map(str, rules.sizes))}\n"
    return head + draw(rules, layout, letters, EMPTY)
