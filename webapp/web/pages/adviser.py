"""The adviser, which suggests shots for a game that is played somewhere else."""

from contextlib import suppress

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp.play.analysis.hints import advise, suggest
from webapp.play.modes.mode import Setup
from webapp.rules.adviser_game import AdviserGame, every_answer
from webapp.rules.cells import format_cell, parse_cell
from webapp.rules.errors import RuleError
from webapp.rules.messages import Message
from webapp.rules.ruleset import Rules
from webapp.rules.search.budget import Budget
from webapp.rules.shots import Outcome, Shot
from webapp.rules.slips import Slips, find_slips
from webapp.rules.volleys import check_target
from webapp.storage.errors import StaleError
from webapp.storage.games.advisers import SavedAdviserGame
from webapp.web.display.boards import target_board
from webapp.web.forms.draft import Draft, posted_fields, with_preset, with_rules
from webapp.web.forms.setup_page import setup_page
from webapp.web.forms.small import AnswerForm
from webapp.web.http.idempotency import in_place
from webapp.web.http.rate_limits import count_costly, count_new_game
from webapp.web.http.responses import see_other
from webapp.web.http.sessions import session

blueprint = Blueprint("adviser", __name__, url_prefix="/adviser")

STALE = Message("That page was out of date, so nothing was changed. These are the answers so far.")


def _store(notes: AdviserGame, version: int, cell: str | None = None) -> ResponseReturnValue:
    if not version:
        count_new_game()
    session.adviser.save(notes, version)
    if in_place():
        return _page(SavedAdviserGame(notes, version + 1), Budget(), cell or "")
    return see_other(".show", cell=cell)


def _answers(rules: Rules) -> dict[str, tuple[Outcome, int | None]]:
    """Returns the answers that a shot can get, keyed by the value of their buttons."""
    return {_code(*answer): answer for answer in every_answer(rules)}


def _code(outcome: Outcome, ship: int | None) -> str:
    return outcome if ship is None else f"{outcome}-{ship}"


def _page(
    saved: SavedAdviserGame,
    budget: Budget,
    cell: str = "",
    notice: str = "",
    slips: Slips | None = None,
) -> str:
    notes, view = saved.notes, saved.notes.view
    board = target_board(view, control="" if view.all_sunk else "button")
    advice, suggested = None, []
    if not view.all_sunk:
        advice = advise(notes.before, budget)  # A volley is chosen before any of its answers.
        answered = {shot.cell for shot in notes.heard}
        volley = suggest(notes.before, advice, notes.due, budget)
        suggested = [each for each in volley if each not in answered][: notes.due - len(answered)]
        board.add_heat(advice, suggested)
        cell = cell or format_cell(suggested[0])
    with suppress(RuleError):  # The typed text may not be a cell.
        if (chosen := parse_cell(cell)) in view.rules.grid:
            board.flag(chosen, "chosen")
    for suspect in slips.corrections if slips else ():
        board.flag(suspect.cell, "suspect", Message("may be wrong"))
    return render_template(
        "adviser/show.html",
        notes=notes,
        view=view,
        suggested=suggested,
        version=saved.version,
        board=board,
        advice=advice,
        cell=cell,
        answers=_answers(view.rules),
        code=_code,
        slips=slips,
        notice=notice,
        spares=session.adviser.spares,
    )


@blueprint.get("")
def show() -> str:
    count_costly()
    return _page(session.adviser.load(), Budget(), request.args.get("cell", ""))


@blueprint.post("")
def answer() -> ResponseReturnValue:
    count_costly()
    saved, form, budget = session.adviser.load(), AnswerForm(request.form), Budget()
    cell = form.cell.data or ""
    if form.version.data != saved.version:
        raise StaleError
    if "undo" in request.form:
        shots = saved.notes.view.shots
        undone = format_cell(shots[-1].cell) if shots else None
        return _store(saved.notes.undone(), saved.version, undone)
    if "switch" in request.form:
        session.adviser.switch(saved)
        return see_other(".show")
    if step := {"fewer": -1, "more": 1}.get(request.form.get("ships", "")):
        return _store(saved.notes.with_ships(saved.notes.ships_afloat + step), saved.version)
    try:
        return _take_answer(saved, form, budget)
    except RuleError as error:
        return _page(saved, budget, cell, error.message), 422


@blueprint.errorhandler(StaleError)
def refuse(_error: StaleError) -> ResponseReturnValue:
    return _page(session.adviser.load(), Budget(), request.form.get("cell", ""), STALE), 409


def _take_answer(saved: SavedAdviserGame, form: AnswerForm, budget: Budget) -> ResponseReturnValue:
    notes, view, cell = saved.notes, saved.notes.view, form.cell.data or ""
    shot = _parse_shot(view.rules, cell, form.answer.data or "")
    check_target(view.rules, view.fired, shot.cell)  # No earlier answer could explain this error.
    if form.correction.data:
        earlier, _, code = form.correction.data.partition(" ")
        correction = _parse_shot(view.rules, earlier, code)
        return _store(notes.with_correction(correction, shot, budget), saved.version)
    try:
        return _store(notes.with_answer(shot, budget), saved.version)
    except RuleError as error:
        slips = find_slips(notes, shot, budget)
        return _page(saved, budget, cell, error.message, slips), 422


def _parse_shot(rules: Rules, cell: str, code: str) -> Shot:
    given = _answers(rules).get(code)
    if given is None:
        raise RuleError(Message("Choose one of the answers."))
    return Shot(parse_cell(cell), *given)


@blueprint.route("/new", methods=["GET", "POST"])
def new() -> ResponseReturnValue:
    saved = session.adviser.load()
    version = request.form.get("version", type=int) if request.method == "POST" else saved.version
    if version != saved.version and "start" in request.form:
        raise StaleError

    def start(setup: Setup, _draft: Draft, _budget: Budget) -> ResponseReturnValue:
        return _store(AdviserGame.start(setup.rules), saved.version)

    if request.method == "POST":
        fields = posted_fields()
    else:
        fields = with_preset(with_rules({}, saved.notes.view.rules), request.args.get("preset"))
    return setup_page(fields, start, "adviser/new.html", version=version)
