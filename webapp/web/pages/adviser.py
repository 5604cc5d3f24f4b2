"""Advice for a game that is played somewhere else."""

from contextlib import suppress

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp.play.advice import advise
from webapp.play.modes.mode import Setup
from webapp.rules.budget import Budget
from webapp.rules.cells import format_cell, parse_cell
from webapp.rules.deduction import believe
from webapp.rules.errors import RuleError
from webapp.rules.shots import Outcome, Shot
from webapp.rules.view import View
from webapp.storage.advisers import SavedView
from webapp.storage.errors import StaleError
from webapp.web.boards import target_board
from webapp.web.forms.draft import Draft, posted_fields, with_preset, with_rules
from webapp.web.forms.filling import fill_in
from webapp.web.forms.play import AnswerForm
from webapp.web.responses import see_other
from webapp.web.sessions import session
from webapp.web.throttle import count_costly, count_new_game

blueprint = Blueprint("adviser", __name__, url_prefix="/adviser")

STALE = "That page was out of date, so nothing was changed. These are the answers so far."


def _store(view: View, version: int, cell: str | None = None) -> ResponseReturnValue:
    if not version:
        count_new_game()
    session.adviser.save(view, version)
    return see_other(".show", cell=cell)


def _answers(view: View) -> dict[str, tuple[Outcome, int | None]]:
    """What a shot can be answered with now, by the value of its button."""
    named_hits = view.afloat if view.rules.name_hits else [None]
    answers: list[tuple[Outcome, int | None]] = [(Outcome.MISS, None)]
    answers += [(Outcome.HIT, ship) for ship in named_hits]
    answers += [(Outcome.SUNK, ship) for ship in view.afloat]
    return {how if ship is None else f"{how}-{ship}": (how, ship) for how, ship in answers}


def _page(saved: SavedView, budget: Budget, cell: str = "", notice: str = "") -> str:
    view = saved.view
    board = target_board(view, is_open=not view.all_sunk)
    advice = None if view.all_sunk else advise(view, budget)
    if advice:
        board.add_heat(advice)
        cell = cell or format_cell(advice.best)
    with suppress(RuleError):  # What was typed may be no cell at all.
        if (chosen := parse_cell(cell)) in view.rules.grid:
            board.flag(chosen, "chosen")
    return render_template(
        "adviser/show.html",
        view=view,
        version=saved.version,
        board=board,
        advice=advice,
        cell=cell,
        answers=_answers(view),
        notice=notice,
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
        shots = saved.view.shots
        undone = format_cell(shots[-1].cell) if shots else None
        return _store(View(saved.view.rules).after(*shots[:-1]), saved.version, undone)
    try:
        return _store(_answered(saved.view, form, budget), saved.version)
    except RuleError as error:
        return _page(saved, budget, cell, str(error)), 422


@blueprint.errorhandler(StaleError)
def refuse(_error: StaleError) -> ResponseReturnValue:
    return _page(session.adviser.load(), Budget(), request.form.get("cell", ""), STALE), 409


def _answered(view: View, form: AnswerForm, budget: Budget) -> View:
    given = _answers(view).get(form.answer.data or "")
    if given is None:
        raise RuleError("Choose one of the answers.")
    return believe(view, Shot(parse_cell(form.cell.data or ""), *given), budget)


@blueprint.route("/new", methods=["GET", "POST"])
def new() -> ResponseReturnValue:
    saved = session.adviser.load()
    version = request.form.get("version", saved.version, type=int)  # A script need send none.
    if version != saved.version and "start" in request.form:
        raise StaleError

    def start(setup: Setup, _draft: Draft, _budget: Budget) -> ResponseReturnValue:
        return _store(View(setup.rules), version)

    if request.method == "POST":
        fields = posted_fields()
    else:
        fields = with_preset(with_rules({}, saved.view.rules), request.args.get("preset"))
    return fill_in(fields, start, "adviser/new.html", version=version)
