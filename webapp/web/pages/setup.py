"""Setting up a game, and placing a fleet in one whose rules are already set."""

import time
from collections.abc import Callable
from random import Random

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp.play.scene import scene_of
from webapp.play.starting import new_game, place_fleet
from webapp.play.turns import acting_side
from webapp.rules.budget import Budget
from webapp.rules.cells import Layout
from webapp.rules.ruleset import PRESETS, Rules
from webapp.storage.errors import StaleError
from webapp.storage.records import Level, Mode
from webapp.web.forms.draft import Draft, Fields, cleared, posted_fields, with_preset, with_rules
from webapp.web.pages.games import begin, last_level, to_game
from webapp.web.sessions import session
from webapp.web.throttle import count_costly, count_new_game

blueprint = Blueprint("setup", __name__)


def opening_fields() -> Fields:
    """The last setup, or the preset and mode that the address asks for."""
    fields = with_preset(session.get("setup", {}), request.args.get("preset"))
    if request.args.get("mode") in list(Mode):
        fields = fields | {"mode": request.args["mode"]}
    if fields.get("mode") in (Mode.HOTSEAT, Mode.FRIEND):
        fields = cleared(fields)  # A person may have seen that fleet.
    return fields | {"level": last_level()}


def fill_in(
    fields: Fields,
    start: Callable[[Draft, Rules, Layout, Budget], ResponseReturnValue],
    template: str,
    *,
    hide_fleet: bool = False,
    **context: object,
) -> ResponseReturnValue:
    """Every page with the setup form: start if that was asked and all is well, or show it."""
    if request.method == "POST":
        count_costly()
    draft, status = Draft(fields), 200
    if "start" in request.form:
        budget = Budget()
        if (layout := draft.layout(Random(), budget)) and draft.rules:
            return start(draft, draft.rules, layout, budget)
        status = 422
    elif request.method == "POST":
        draft = draft.previewed(Random())
    if hide_fleet:
        draft = Draft(cleared(draft.fields))
        draft.form.form_errors.append(
            "A game on this device began since, so the ships were cleared."
        )
    return render_template(template, draft=draft, presets=PRESETS, **context), status


def fleet_fields(rules: Rules, name: str) -> Fields:
    return with_rules(posted_fields() if request.method == "POST" else {"player": name}, rules)


@blueprint.route("/new", methods=["GET", "POST"])
def new() -> ResponseReturnValue:
    fields = posted_fields() if request.method == "POST" else opening_fields()
    hotseats = session.get("hotseats", 0)
    if fields.get("mode") == Mode.SOLO and "start" in request.form:
        fields = cleared(fields)  # The fleet to be found is not the player's to place.
    # Going back can send a preview again. Once a hotseat game has begun, that fleet is secret.
    secret = request.form.get("hotseats", hotseats, type=int) != hotseats
    return fill_in(fields, _start, "setup/new.html", hide_fleet=secret, hotseats=hotseats)


def _start(draft: Draft, rules: Rules, layout: Layout, budget: Budget) -> ResponseReturnValue:
    count_new_game()
    form = draft.form
    mode, level = Mode(form.mode.data), Level(form.level.data)
    record = new_game(mode, level, rules, layout, Random(), budget, form.player.data or "")
    session["setup"] = cleared(draft.fields) if mode.two_people else draft.fields
    if mode is Mode.HOTSEAT:
        session["hotseats"] = session.get("hotseats", 0) + 1
    return begin(record)


@blueprint.route("/games/<game_id>/place", methods=["GET", "POST"])
def place(game_id: str) -> ResponseReturnValue:
    saved = session.games.load(game_id)
    side = acting_side(saved)
    if (
        side is None
        or side not in saved.record.unplaced
        or request.form.get("side", side, type=int) != side
    ):
        return to_game(game_id)

    def start(draft: Draft, _rules: Rules, layout: Layout, _budget: Budget) -> ResponseReturnValue:
        current = saved
        while side in current.record.unplaced:
            try:
                name = draft.form.player.data or ""
                session.games.save(current, place_fleet(current.record, side, layout, name))
                break
            except StaleError:  # In a rematch, the opponent may place at the same moment.
                current = session.games.load(game_id)
        return to_game(game_id)

    fields = fleet_fields(saved.record.game.rules, saved.record.names[side])
    scene = scene_of(saved, time.time())
    return fill_in(fields, start, "setup/place.html", scene=scene, side=side)
