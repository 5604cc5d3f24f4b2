"""Validating game files, and playing one."""

from dataclasses import replace
from typing import NamedTuple

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from webapp import folders
from webapp.play.modes import MODES
from webapp.play.modes.mode import Setup
from webapp.rules.battleship_functions import EMPTY
from webapp.rules.budget import Budget
from webapp.rules.cells import Cell
from webapp.rules.gamefile.decoding import MAX_BYTES, UnreadableError
from webapp.rules.gamefile.report import Report, check_file
from webapp.rules.match import Level
from webapp.rules.ruleset import MAX_LETTERED_SIDE, Ship
from webapp.web.boards import Board
from webapp.web.chance import new_rng
from webapp.web.errors import refusal
from webapp.web.forms.play import FileForm, PlayFileForm
from webapp.web.responses import download
from webapp.web.starting import begin, last_level
from webapp.web.throttle import count_costly, count_new_game

blueprint = Blueprint("validator", __name__, url_prefix="/validate")

MAX_FILES = 200


class Result(NamedTuple):
    name: str
    report: Report | None
    refusal: str = ""
    uploaded: bool = False

    @property
    def valid(self) -> bool:
        return self.report is not None and self.report.valid

    @property
    def board(self) -> Board | None:
        return _board(self.report) if self.report and _fits_a_page(self.report) else None

    @property
    def playable(self) -> bool:
        return bool(self.report and self.report.game and _fits_a_page(self.report))


def _samples() -> list[str]:
    names = (path.name for path in folders.SAMPLE_GAMES.glob("*.txt"))
    return sorted(names, key=lambda name: (name.startswith("bad"), name))


@blueprint.route("", methods=["GET", "POST"])
def validate() -> ResponseReturnValue:
    form, results = FileForm(request.form), []
    if request.method == "POST":
        count_costly()
        strict = form.strict.data
        uploads = [upload for upload in request.files.getlist("files") if upload.filename]
        if len(uploads) > MAX_FILES:
            return refusal(413, "Too many files", f"Send at most {MAX_FILES} files at once.")
        for upload in uploads:
            result = _judge(upload.filename or "", upload.read(MAX_BYTES + 1), strict)
            results.append(result._replace(uploaded=True))
        text = form.text.data or ""
        if text.strip() or not uploads:
            results.append(_judge("Pasted text", text, strict))
    elif sample := request.args.get("sample"):
        if sample not in _samples():
            abort(404)
        form.text.data = (folders.SAMPLE_GAMES / sample).read_text("utf-8")
        results.append(_judge(sample, form.text.data, strict=False))
    return render_template(
        "validator/validate.html",
        form=form,
        results=results,
        samples=_samples(),
        modes=MODES,
        play=PlayFileForm(formdata=None, level=last_level()),
    )


@blueprint.post("/play")
def play() -> ResponseReturnValue:
    count_new_game()
    form = PlayFileForm(request.form)
    result = _judge("", form.text.data or "", strict=False)
    if not (form.validate() and result.playable and result.report and result.report.game):
        return refusal(422, "That file cannot be played", "Validate it to see why.")
    rules, layout = result.report.game
    rules = replace(rules, ships=tuple(Ship(f"Ship {name}", size) for name, size in rules.ships))
    setup = Setup(rules, layout, Level(form.level.data))
    return begin(MODES[form.mode.data].start(setup, new_rng(), Budget()))


@blueprint.post("/clean")
def clean() -> ResponseReturnValue:
    count_costly()
    result = _judge("", PlayFileForm(request.form).text.data or "", strict=False)
    if result.report is None:
        return refusal(422, "That file cannot be read", result.refusal)
    return download(result.report.clean_text, "game.txt")


def _judge(name: str, content: str | bytes, strict: bool) -> Result:
    try:
        return Result(name, check_file(content, strict=strict))
    except UnreadableError as error:
        return Result(name, None, str(error))


def _fits_a_page(report: Report) -> bool:
    rows = report.rows
    return bool(rows) and max(len(rows), *map(len, rows)) <= MAX_LETTERED_SIDE


def _board(report: Report) -> Board:
    """The grid as the file has it, with rows named by their lines, as the messages name them."""
    at_fault = {cell for problem in report.problems for cell in problem.cells}
    board = Board(max(map(len, report.rows)), len(report.rows), "unknown")
    board.row_names = [str(line[0].line) for line in report.rows]
    for row, line in enumerate(report.rows):
        for col, item in enumerate(line):
            cell = Cell(row, col)
            if item.text == EMPTY:
                board.mark(cell, "water")
            else:
                board.mark(cell, "ship", item.text, "lettered", item.text)
            if item in at_fault:
                board.flag(cell, "fault", "at fault")
    return board
