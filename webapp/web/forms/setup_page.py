"""Shows and handles the setup form, for every page that has it."""

from collections.abc import Callable

from flask import render_template, request
from flask.typing import ResponseReturnValue

from webapp.play.modes.friend import Friend
from webapp.play.modes.mode import Setup
from webapp.rules.cells import Layout
from webapp.rules.match import Level, Match
from webapp.rules.ruleset import PRESETS
from webapp.rules.search.budget import Budget
from webapp.web.forms.draft import Draft, Fields, cleared, posted_fields, with_rules
from webapp.web.http.rate_limits import count_costly
from webapp.web.rng import new_rng

# Showing the form searches only briefly for a layout. Start and Shuffle search for longer.
PREVIEW_WORK = 150_000


def setup_page(
    fields: Fields,
    start: Callable[[Setup, Draft, Budget], ResponseReturnValue],
    template: str,
    *,
    hide_fleet: bool = False,
    on_show: Callable[[Layout], None] | None = None,
    **context: object,
) -> ResponseReturnValue:
    """Calls `start` if the player pressed Start and the form is valid. Otherwise shows the form."""
    count_costly()
    pressed = request.form.keys() if request.method == "POST" else set()
    final = "start" in pressed or "shuffle" in pressed
    budget = Budget() if final else Budget(PREVIEW_WORK)
    draft = Draft(fields)
    layout, form = draft.arrange(new_rng(), budget, final=final), draft.form
    if "start" in pressed and layout and draft.rules and not form.faults:
        clock = int(form.clock.data) if form.clock.data else None
        setup = Setup(draft.rules, layout, Level(form.level.data), form.player.data or "", clock)
        return start(setup, draft, budget)
    if on_show and layout:
        on_show(layout)
    if hide_fleet:
        draft = Draft(cleared(fields))
        draft.arrange(new_rng(), budget, final=False)
    page = render_template(
        template, draft=draft, presets=PRESETS, fleet_hidden=hide_fleet, **context
    )
    return page, 422 if "start" in pressed else 200


def fleet_fields(match: Match, name: str) -> Fields:
    """Returns the fields for placing a fleet in a game whose rules are already set."""
    given = posted_fields() if request.method == "POST" else {"player": name}
    fields = with_rules(given | {"mode": Friend.code}, match.game.rules)  # It asks for a fleet.
    return fields | {"fixed": "y"}
