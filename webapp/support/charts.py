"""Draws SVG charts for the pages and for the benchmark."""

from collections.abc import Sequence
from html import escape
from math import ceil, floor, log10

Point = tuple[float, float]

WIDTH, HEIGHT = 480, 280
LEFT, RIGHT, TOP, BOTTOM = 52, 464, 40, 232
# Okabe and Ito's colours for colour-blind readers; the dashes tell the lines apart in grey.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00")
DASHES = ("none", "7 4", "2 4", "10 3 2 3", "1 7")
MAX_DOTS = 30
LEGEND_ROW, LEGEND_SAMPLE, LETTER_WIDTH = 20, 40, 8.5  # Sizes in the legend, in pixels.
CELL = 24


def line_chart(
    title: str,
    lines: Sequence[tuple[str, Sequence[Point]]],
    x_label: str,
    y_label: str,
    *,
    y_top: float = 0,
    paper: bool = False,
) -> str:
    """Draws lines on axes that start at 0. `paper` adds a white background, for use as a file."""
    points = [point for _, line in lines for point in line]
    x_ticks = _ticks(max(x for x, _ in points))
    y_ticks = _ticks(max(y_top, *(y for _, y in points)))

    def across(x: float) -> float:
        return round(LEFT + (RIGHT - LEFT) * x / x_ticks[-1], 1)

    def up(y: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * y / y_ticks[-1], 1)

    widest = LEGEND_SAMPLE + LETTER_WIDTH * max(len(name) for name, _ in lines)
    columns = max(1, min(len(lines), int(WIDTH // widest)))
    above = LEGEND_ROW * ((len(lines) - 1) // columns)  # The legend grows upward.
    box = f'y="{-above}" width="{WIDTH}" height="{HEIGHT + above}"'
    parts = [f'<rect {box} fill="#fff"/>'] if paper else []
    for y in y_ticks:
        parts.append(f'<path d="M{LEFT} {up(y)}H{RIGHT}" stroke="currentColor" opacity=".2"/>')
        parts.append(_text(LEFT - 8, up(y) + 5, str(y), "end"))
    parts += [_text(across(x), BOTTOM + 19, str(x)) for x in x_ticks]
    parts.append(_text((LEFT + RIGHT) / 2, HEIGHT - 8, x_label))
    parts.append(f'<g transform="rotate(-90)">{_text(-(TOP + BOTTOM) / 2, 14, y_label)}</g>')
    for number, (name, line) in enumerate(lines):
        style = number % len(COLOURS)
        dashes = DASHES[(number + number // len(COLOURS)) % len(DASHES)]
        legend_x = 8 + number % columns * WIDTH // columns
        legend_y = 14 - above + number // columns * LEGEND_ROW
        path = "L".join(f"{across(x)} {up(y)}" for x, y in line)
        parts.append(
            f'<g class="line-{style}" color="{COLOURS[style]}" fill="currentColor">'
            f'<path d="M{legend_x} {legend_y}h24M{path}" fill="none" stroke="currentColor" '
            f'stroke-width="2.5" stroke-linejoin="round" stroke-dasharray="{dashes}"/>'
        )
        if len(lines) == 1 and len(line) <= MAX_DOTS:
            parts += [f'<circle cx="{across(x)}" cy="{up(y)}" r="4"/>' for x, y in line]
        parts.append("</g>" + _text(legend_x + 29, legend_y + 5, name, "start"))
    return _svg(title, f"0 {-above} {WIDTH} {HEIGHT + above}", parts)


def cell_chart(title: str, rows: Sequence[Sequence[tuple[float, str]]]) -> str:
    """Draws a grid of squares. Each has a shade from 0 to 1, and a short label."""
    parts = []
    for row, cells in enumerate(rows):
        for col, (shade, label) in enumerate(cells):
            x, y = col * CELL, row * CELL
            parts.append(
                f'<rect x="{x}" y="{y}" width="{CELL - 1}" height="{CELL - 1}" '
                f'fill="{COLOURS[1]}" fill-opacity="{0.06 + 0.8 * shade:.2f}"/>'
            )
            if label:
                parts.append(_text(x + CELL / 2 - 0.5, y + 16, label))
    return _svg(title, f"0 0 {CELL * len(rows[0])} {CELL * len(rows)}", parts, font_size=12)


def _svg(title: str, box: str, parts: list[str], font_size: int = 14) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="chart" viewBox="{box}" role="img" '
        f'aria-label="{escape(title)}" font-family="sans-serif" font-size="{font_size}">'
        f"{''.join(parts)}</svg>"
    )


def _text(x: float, y: float, words: str, anchor: str = "middle") -> str:
    return (
        f'<text x="{x}" y="{y}" text-anchor="{anchor}" fill="currentColor">{escape(words)}</text>'
    )


def _ticks(top: float) -> range:
    """Returns round whole numbers from 0 to `top` or just beyond.

    >>> list(_ticks(17))
    [0, 5, 10, 15, 20]
    """
    rough = max(1, top / 6)
    unit = 10 ** floor(log10(rough))
    step = next(unit * times for times in (1, 2, 5, 10) if unit * times >= rough)
    return range(0, max(1, ceil(top / step)) * step + 1, step)
