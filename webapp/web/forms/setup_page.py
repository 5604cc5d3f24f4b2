"""Shows and handles the setup form, for every page that has it."""

from collections.abc import Callable

from flask import render_template, request
from flask.typing import ResponseReturnValue

from webapp.play.modes.mode import Setup
from webapp.rules.match import Level, Match
from webapp.rules.ruleset import PRESETS
from webapp.rules.search.budget import Budget
from webapp.web.forms.draft import Draft, Fields, cleared, posted_fields, with_rules
from webapp.web.http.rate_limits import count_costly
from webapp.web.rng import new_rng


def setup_page(
    fields: Fields,
    start: Callable[[Setup, Draft, Budget], ResponseReturnValue],
    template: str,
    *,
    hide_fleet: bool = False,
    **context: object,
) -> ResponseReturnValue:
    """Calls `start` if the player pressed Start and the form is valid. Otherwise shows the form."""
    if request.method == "POST":
        count_costly()
    draft, status = Draft(fields), 200
    if "start" in request.form:
        form, budget = draft.form, Budget()
        if (layout := draft.layout(new_rng(), budget)) and draft.rules:
            setup = Setup(draft.rules, layout, Level(form.level.data), form.player.data or "")
            return start(setup, draft, budget)
        status = 422
    elif request.method == "POST":
        draft = draft.previewed(new_rng())
    if hide_fleet:
        draft = Draft(cleared(draft.fields))
        draft.form.form_errors.append(
            "A game on this device began since, so the ships were cleared."
        )
    return render_template(template, draft=draft, presets=PRESETS, **context), status


def fleet_fields(match: Match, name: str) -> Fields:
    """Returns the fields for placing a fleet in a game whose rules are already set."""
    given = posted_fields() if request.method == "POST" else {"player": name}
    return with_rules(given | {"mode": match.mode}, match.game.rules)
