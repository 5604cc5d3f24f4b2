"""The validator, which checks game files and can start a game from one."""

from dataclasses import replace

from flask import Blueprint, abort, current_app, render_template, request
from flask.typing import ResponseReturnValue

from webapp.course.uploads.archives import ArchiveError, LimitError
from webapp.course.uploads.batch import Batch, GameFile
from webapp.course.uploads.readable import MAX_BYTES
from webapp.course.uploads.verdicts import Verdict, judge, verdicts_csv
from webapp.play.modes import MODES
from webapp.play.modes.mode import Setup
from webapp.rules.match import Level
from webapp.rules.messages import Message, together
from webapp.rules.ruleset import Ship
from webapp.rules.search.budget import Budget
from webapp.support import paths
from webapp.web.display.file_board import file_board, fits_a_page
from webapp.web.forms import uploads
from webapp.web.forms.small import FileForm, PlayFileForm
from webapp.web.game.starting import last_level, start_game
from webapp.web.http.errors import error_page, too_large
from webapp.web.http.rate_limits import count_costly, count_new_game
from webapp.web.http.responses import download
from webapp.web.rng import new_rng

blueprint = Blueprint("validator", __name__, url_prefix="/validate")

# Each of these amounts takes about as long as one costly page.
FILES_PER_PAGE, TEXT_PER_PAGE, REQUEST_PER_PAGE = 10, 8 * 1024, 64 * 1024
# These are read at the start, because an upgrade may replace their files later.
SAMPLES = {path.name: path.read_text("utf-8") for path in paths.SAMPLE_GAMES.glob("*.txt")}


@blueprint.route("", methods=["GET", "POST"])
def validate() -> ResponseReturnValue:
    if request.method == "POST":
        return _judge_form()
    form, sample = FileForm(formdata=None), request.args.get("sample")
    if not sample:
        return _page(form, Batch())
    if sample not in SAMPLES:
        abort(404)
    form.text.data = SAMPLES[sample]
    return _page(form, Batch(), in_box=judge(GameFile(sample, form.text.data)))


def _judge_form() -> ResponseReturnValue:
    count_costly(1 + (request.content_length or 0) // REQUEST_PER_PAGE)
    form, batch = _form(), Batch()
    files = [upload for upload in request.files.getlist("files") if upload.filename]
    try:
        batch = uploads.unpack(form.kept.data or "")
        if not files:
            return _follow_button(form, batch)
        if _file_number("editing", batch) is not None:
            form.text.data = ""  # The text belonged to the earlier upload.
        return _page(form, uploads.receive(files))
    except LimitError as error:
        count_costly(uploads.MAX_FILES // FILES_PER_PAGE)
        return _page(
            form, batch, error=together(error.message, Message("Send fewer at once."))
        ), 413
    except ArchiveError as error:
        return _page(form, batch, error=error.message), 422


def _follow_button(form: FileForm, batch: Batch) -> str:
    """Handles the buttons: Edit in the box, Stop editing, a file's name, and Check."""
    if "edit" in request.form:
        editing = _file_number("edit", batch)
        form.text.data = "" if editing is None else batch.files[editing].text
        return _page(form, batch, opened=editing, editing=editing)
    text = form.text.data or ""
    editing = _file_number("editing", batch) if text.strip() else None
    if "show" in request.form:
        return _page(form, batch, opened=_file_number("show", batch), editing=editing)
    if editing is None and (text.strip() or not batch.files):
        return _page(form, batch, in_box=_judge_text(text, strict=form.strict.data))
    return _page(form, batch, opened=editing, editing=editing)


@blueprint.errorhandler(413)
def request_too_large(_error: Exception) -> ResponseReturnValue:
    return _page(FileForm(formdata=None), Batch(), error=too_large()), 413


@blueprint.post("/csv")
def spreadsheet() -> ResponseReturnValue:
    count_costly()
    form = _form()
    try:
        batch = uploads.unpack(form.kept.data or "")
    except ArchiveError as error:
        return _page(form, Batch(), error=error.message), 422
    return download(verdicts_csv(_judge_all(batch, form.strict.data)), "verdicts.csv", "text/csv")


@blueprint.post("/play")
def play() -> ResponseReturnValue:
    count_new_game()
    form = PlayFileForm(request.form)
    report = _judge_text(form.text.data or "").report
    if not (form.validate() and report and report.game and fits_a_page(report)):
        return error_page(
            422, Message("That file cannot be played"), Message("Check the file to see why.")
        )
    rules, layout = report.game
    rules = replace(
        rules, ships=tuple(Ship.standard(f"ship-{name}", size) for name, size in rules.ships)
    )
    setup = Setup(rules, layout, Level(form.level.data))
    return start_game(MODES[form.mode.data].start(setup, new_rng(), Budget()))


@blueprint.post("/clean")
def clean() -> ResponseReturnValue:
    count_costly()
    verdict = _judge_text(PlayFileForm(request.form).text.data or "")
    if verdict.report is None:
        return error_page(422, Message("That file cannot be read"), together(verdict.error))
    return download(verdict.report.clean_text, "game.txt")


def _form() -> FileForm:
    form = FileForm(request.form)
    form.strict.data = form.strict.data or "was_strict" in request.form
    return form


def _file_number(field: str, batch: Batch) -> int | None:
    number = request.form.get(field, type=int)
    return number if number in range(len(batch.files)) else None


def _judge_text(text: str, *, strict: bool = False) -> Verdict:
    count_costly(min(len(text), MAX_BYTES) // TEXT_PER_PAGE)
    return judge(GameFile(Message("Pasted text"), text), strict=strict)


def _judge_all(batch: Batch, strict: bool) -> list[Verdict]:
    text = sum(len(file.text) for file in batch.files)
    count_costly(len(batch.files) // FILES_PER_PAGE + text // TEXT_PER_PAGE)
    return [judge(file, strict=strict) for file in batch.files]


def _says_cell(verdict: Verdict | None) -> bool:
    """Checks if a problem calls a square a cell, as the course and the command line do."""
    problems = verdict.report.problems if verdict and verdict.report else ()
    return any("cell" in problem.message for problem in problems)


def _page(
    form: FileForm,
    batch: Batch,
    *,
    in_box: Verdict | None = None,
    opened: int | None = None,
    editing: int | None = None,
    error: str = "",
) -> str:
    verdicts, text = _judge_all(batch, form.strict.data), form.text.data or ""
    # An edit applies only while it is in the box. The student's own file is kept unchanged.
    if editing is not None and text.splitlines() != batch.files[editing].text.splitlines():
        edited = _judge_text(text, strict=form.strict.data)
        file = batch.files[editing]
        verdicts[editing] = edited._replace(
            file=file._replace(name=Message("{file} (edited)", file=file.name))
        )
    return render_template(
        "validator/validate.html",
        form=form,
        batch=batch,
        packed=uploads.pack(batch),
        rows=sorted(enumerate(verdicts), key=lambda row: row[1].valid),
        verdicts=verdicts,
        in_box=in_box,
        opened=opened,
        editing=editing,
        error=error,
        says_cell=any(map(_says_cell, [in_box, *verdicts])),
        draw=file_board,
        limits={
            "files": uploads.MAX_FILES,
            "request": current_app.config["MAX_CONTENT_LENGTH"],
            "file": MAX_BYTES,
        },
        samples=sorted(SAMPLES, key=lambda name: (name.startswith("bad"), name)),
        modes=MODES,
        play=PlayFileForm(formdata=None, level=last_level()),
    )
