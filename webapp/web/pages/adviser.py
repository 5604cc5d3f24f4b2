"""The adviser, which suggests shots for a game that is played somewhere else."""

from contextlib import suppress

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp.play.analysis.hints import advise, suggest
from webapp.play.modes.mode import Setup
from webapp.rules.adviser_game import AdviserGame
from webapp.rules.cells import format_cell, parse_cell
from webapp.rules.errors import RuleError
from webapp.rules.search.budget import Budget
from webapp.rules.shots import Outcome, Shot
from webapp.rules.view import View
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

STALE = "That page was out of date, so nothing was changed. These are the answers so far."


def _store(notes: AdviserGame, version: int, cell: str | None = None) -> ResponseReturnValue:
    if not version:
        count_new_game()
    session.adviser.save(notes, version)
    if in_place():
        return _page(SavedAdviserGame(notes, version + 1), Budget(), cell or "")
    return see_other(".show", cell=cell)


def _answers(view: View) -> dict[str, tuple[Outcome, int | None]]:
    """Returns the answers that a shot can get now, keyed by the value of their buttons."""
    named_hits = view.afloat if view.rules.name_hits else [None]
    answers: list[tuple[Outcome, int | None]] = [(Outcome.MISS, None)]
    answers += [(Outcome.HIT, ship) for ship in named_hits]
    answers += [(Outcome.SUNK, ship) for ship in view.afloat]
    return {how if ship is None else f"{how}-{ship}": (how, ship) for how, ship in answers}


def _page(saved: SavedAdviserGame, budget: Budget, cell: str = "", notice: str = "") -> str:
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
    return render_template(
        "adviser/show.html",
        notes=notes,
        view=view,
        suggested=suggested,
        version=saved.version,
        board=board,
        advice=advice,
        cell=cell,
        answers=_answers(view),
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
        return _store(_answered(saved.notes, form, budget), saved.version)
    except RuleError as error:
        return _page(saved, budget, cell, str(error)), 422


@blueprint.errorhandler(StaleError)
def refuse(_error: StaleError) -> ResponseReturnValue:
    return _page(session.adviser.load(), Budget(), request.form.get("cell", ""), STALE), 409


def _answered(notes: AdviserGame, form: AnswerForm, budget: Budget) -> AdviserGame:
    given = _answers(notes.view).get(form.answer.data or "")
    if given is None:
        raise RuleError("Choose one of the answers.")
    return notes.with_answer(Shot(parse_cell(form.cell.data or ""), *given), budget)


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
