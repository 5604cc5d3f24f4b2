"""Draws a game file's grid. Cells are named by line and column, as in the validator's messages."""

from webapp.rules.battleship_functions import EMPTY
from webapp.rules.cells import Cell
from webapp.rules.gamefile.report import Report
from webapp.rules.messages import Message
from webapp.rules.ruleset import MAX_LETTERED_SIDE
from webapp.web.display.boards import Board
from webapp.web.translating import translate


def fits_a_page(report: Report) -> bool:
    rows = report.rows
    return bool(rows) and max(len(rows), *(len(row.text) for row in rows)) <= MAX_LETTERED_SIDE


def file_board(report: Report) -> Board | None:
    if not fits_a_page(report):
        return None
    at_fault = {cell for problem in report.problems for cell in problem.cells}
    width = max(len(line.text) for line in report.rows)
    board = Board(width, len(report.rows), "unknown")
    board.row_names = [str(line.number) for line in report.rows]
    board.column_names = tuple(_column_name(report, col, at_fault) for col in range(width))
    for row, line in enumerate(report.rows):
        for col in range(width):
            cell, symbol = Cell(row, col), line.text[col : col + 1]
            if not symbol:
                board.mark(cell, "unknown", Message("no cell"))
            elif symbol == EMPTY:
                board.mark(cell, "water")
            else:
                board.mark(cell, "ship", symbol, "lettered", symbol)
            if cell in at_fault:
                board.flag(cell, "fault", Message("at fault"))
            label = (
                Message("Line {line}, column {column}", line=line.number, column=line.columns[col])
                if symbol
                else Message("Line {line}", line=line.number)
            )
            board[cell] = board[cell]._replace(label=translate(label))
    return board


def _column_name(report: Report, col: int, at_fault: set[tuple[int, int]]) -> str:
    """Returns a column's heading, or nothing if its cells lie in different columns of the file.

    That happens when lines are spaced differently. The cells at fault then decide the heading.
    """
    columns = {n: line.columns[col] for n, line in enumerate(report.rows) if col < len(line.text)}
    named = {columns[row] for row in columns if (row, col) in at_fault} or set(columns.values())
    return str(*named) if len(named) == 1 else ""
