"""Setting up a game, and placing a fleet in one whose rules are already set."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from webapp.play import clocks
from webapp.play.modes import MODES, mode_of, setup_modes
from webapp.play.modes.mode import Setup
from webapp.play.scenes import Placing, scene_of
from webapp.play.summary import rewrite, summarise
from webapp.play.turns import place_fleet
from webapp.rules.cells import Layout
from webapp.rules.ruleset import CLASSIC, PRESETS
from webapp.rules.search.budget import Budget
from webapp.storage.games.store import SavedGame
from webapp.web.current_time import now
from webapp.web.forms.draft import (
    Draft,
    Fields,
    accepted,
    cleared,
    posted_fields,
    with_layout,
    with_rules,
)
from webapp.web.forms.setup_page import fleet_fields, setup_page
from webapp.web.game.opponents import opponent_context
from webapp.web.game.shared_device import as_visible
from webapp.web.game.starting import last_level, start_game
from webapp.web.http.rate_limits import count_new_game
from webapp.web.http.responses import to_game
from webapp.web.http.sessions import session
from webapp.web.rng import new_rng

blueprint = Blueprint("setup", __name__)


def opening_fields() -> Fields:
    """Returns the player's last setup, with the preset and mode that the address asks for."""
    fields = accepted(session.get("setup") or with_rules({}, CLASSIC))
    if preset := PRESETS.get(request.args.get("preset", "")):
        fields = with_rules(cleared(fields), preset)
    if request.args.get("mode") in setup_modes():
        fields = fields | {"mode": request.args["mode"]}
    if (mode := MODES.get(fields.get("mode", ""))) and mode.two_people:
        fields = cleared(fields)  # The opponent may have seen that fleet.
    return fields | {"level": last_level()}


@blueprint.route("/new", methods=["GET", "POST"])
def new() -> ResponseReturnValue:
    fields = posted_fields() if request.method == "POST" else opening_fields()
    hotseats = session.get("hotseats", 0)
    # Back can post an old form again. If a shared game has begun since, its fleet is a secret.
    secret = request.form.get("hotseats", hotseats, type=int) != hotseats
    return setup_page(
        fields, _start, "setup/new.html", hide_fleet=secret, hotseats=hotseats, modes=setup_modes()
    )


def _start(setup: Setup, draft: Draft, budget: Budget) -> ResponseReturnValue:
    count_new_game()
    mode = MODES[draft.form.mode.data]
    response = start_game(mode.start(setup, new_rng(), budget))
    session["setup"] = cleared(draft.parsed()) if mode.two_people else draft.parsed()
    if mode.shares_device:
        session["hotseats"] = session.get("hotseats", 0) + 1
    return response


def _load_and_start_clock(game_id: str) -> SavedGame:
    """The clock of a rematch starts when the friend who was asked comes to place a fleet."""
    games = session.games
    saved = games.load(game_id)
    is_stopped = saved.match.clock and saved.match.clock.since is None
    if is_stopped and (finished := games.offered_after(game_id)):
        offer = games.latest_offer(games.load(finished))
        if offer and offer.offered_by != saved.side:
            with session.transaction():
                rewrite(games, game_id, lambda match: clocks.started(match, session.uptime()))
            return games.load(game_id)
    return saved


@blueprint.route("/games/<game_id>/place", methods=["GET", "POST"])
def place(game_id: str) -> ResponseReturnValue:
    saved = _load_and_start_clock(game_id)
    scene = scene_of(saved if "start" in request.form else as_visible(saved), now())
    side = scene.game.side
    if not isinstance(scene, Placing) or request.form.get("side", side, type=int) != side:
        return to_game(game_id)

    def start(setup: Setup, _draft: Draft, _budget: Budget) -> ResponseReturnValue:
        if mode_of(saved.match).paired:  # Nobody was counted when this game was made.
            count_new_game()
        # The opponent may have placed since the game was read.
        with session.games.locked(game_id) as current:
            if side in current.match.game.unplaced:
                placed = place_fleet(current.match, side, setup.layout, setup.name)
                session.games.save(
                    current, summarise(clocks.after_placing(placed, session.uptime()))
                )
        return to_game(game_id)

    def keep_draft(layout: Layout) -> None:
        if drafts and layout != drafts[side]:
            with session.transaction():
                rewrite(
                    session.games, game_id, lambda match: clocks.with_draft(match, side, layout)
                )

    fields = fleet_fields(saved.match, saved.match.person(side).name)
    drafts = saved.match.clock.drafts if saved.match.clock else ()
    if drafts and request.method != "POST":
        fields = with_layout(fields, drafts[side])
    etag = str(clocks.due_time(saved.match))
    context = {"scene": scene, "game": scene.game, "etag": etag, **opponent_context(saved)}
    return setup_page(
        fields, start, "setup/place.html", hide_fleet=False, on_show=keep_draft, **context
    )
