"""A game's page, and the actions that its forms send."""

from collections.abc import Callable, Sequence
from functools import partial

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from webapp.play import clocks, turns
from webapp.play.daily import as_played_at
from webapp.play.modes import mode_of
from webapp.play.rematches import latest_offer
from webapp.play.scenes import Playing, scene_of
from webapp.play.summary import summarise
from webapp.rules.cells import Cell, format_cell
from webapp.rules.drawing import format_file
from webapp.rules.errors import MalformedCellError, RuleError
from webapp.rules.match import Match
from webapp.rules.messages import Message, quoted
from webapp.rules.volleys import still_open
from webapp.storage.errors import DamagedRecordError, NotFoundError, StaleError
from webapp.storage.games.store import SavedGame
from webapp.storage.sqlite.versions import RowVersion
from webapp.web.current_time import now
from webapp.web.forms.aim import linked_aim, posted_aim
from webapp.web.game.playing import can_update, update
from webapp.web.game.screens import etag_of, game_page
from webapp.web.game.shared_device import (
    as_visible,
    grant_access,
    has_current_version,
    is_shared_in_play,
)
from webapp.web.game.starting import start_rematch
from webapp.web.http.deadlines import seconds_until
from webapp.web.http.idempotency import in_place
from webapp.web.http.rate_limits import count_new_game
from webapp.web.http.responses import download, see_other, to_game
from webapp.web.http.sessions import session
from webapp.web.http.waiting import answer_poll
from webapp.web.rng import new_rng

blueprint = Blueprint("games", __name__, url_prefix="/games/<game_id>")

STALE = Message("This page was out of date, so nothing was done.")


@blueprint.get("")
def show(game_id: str) -> ResponseReturnValue:
    return game_page(as_visible(session.games.load(game_id)), aimed=linked_aim())


@blueprint.errorhandler(RuleError)
@blueprint.errorhandler(StaleError)
def refuse(error: RuleError | StaleError) -> ResponseReturnValue:
    """Shows the unchanged game, with the reason why the action was refused."""
    try:
        saved = session.games.load((request.view_args or {})["game_id"])
    except NotFoundError:
        return see_other("home.index")
    notice, status = (STALE, 409) if isinstance(error, StaleError) else (error.message, 422)
    return game_page(as_visible(saved), notice, status, posted_aim().cells)


def _act(saved: SavedGame, action: Callable[[Match, int], Match]) -> SavedGame:
    if not has_current_version(saved):
        raise StaleError
    return _save(saved, action(saved.match, saved.side))


def _save(saved: SavedGame, match: Match) -> SavedGame:
    if match == saved.match:
        return saved
    if match.clock:
        match = clocks.after_turn(match, saved.side, session.uptime())
    return session.games.save(saved, summarise(as_played_at(match, now())))


def _back_to(saved: SavedGame, aim: str | None = None) -> ResponseReturnValue:
    return to_game(saved.id, **grant_access(saved), aim=aim)


def _spelled(cells: Sequence[Cell]) -> str | None:
    return " ".join(map(format_cell, cells)) or None


def _move(
    before: SavedGame, action: Callable[[Match, int], Match], aimed: Sequence[Cell] = ()
) -> ResponseReturnValue:
    after = _act(before, action)
    if not in_place():
        return _back_to(after, _spelled(aimed))
    grant_access(after)
    old, new = scene_of(before, now()), scene_of(after, now())
    if isinstance(old, Playing) and isinstance(new, Playing) and can_update(old, new):
        return update(old, new)
    return game_page(after, aimed=aimed)


@blueprint.post("")
def fire(game_id: str) -> ResponseReturnValue:
    saved, (cells, not_cells) = session.games.load(game_id), posted_aim()
    # A salvo's other buttons use this form too, so that they keep the aim when scripts are off.
    if "refresh" in request.form:
        return to_game(game_id, aim=_spelled(cells))
    if "hint" in request.form:
        aimed = still_open(saved.match.game.views[saved.side], cells)
        return _move(saved, turns.take_hint, sorted(aimed))

    def fire_all(match: Match, seat: int) -> Match:
        if not_cells:
            raise MalformedCellError(
                Message("{text} is not a square. Try one like B7.", text=quoted(not_cells[0]))
            )
        if not cells and not match.game.rules.salvo:
            raise MalformedCellError(Message("That is not a square. Try one like B7."))
        return turns.fire(match, seat, *cells)

    return _move(saved, fire_all)


@blueprint.post("/resign")
def resign(game_id: str) -> ResponseReturnValue:
    """Resigns even from a stale page, because later shots do not change what the player wants."""
    with session.games.locked(game_id) as saved:
        if mode_of(saved.match).shares_device:  # A stale page may be the other player's.
            return _back_to(_act(saved, turns.resign))
        return _back_to(_save(saved, turns.resign(saved.match, saved.side)))


@blueprint.post("/hint")
def hint(game_id: str) -> ResponseReturnValue:
    return _move(session.games.load(game_id), turns.take_hint)


@blueprint.post("/handover")
def hand_over(game_id: str) -> ResponseReturnValue:
    action = turns.take_device if "take" in request.form else turns.hand_over
    return _back_to(_act(session.games.load(game_id), action))


@blueprint.post("/close")
def close(game_id: str) -> ResponseReturnValue:
    saved = session.games.load(game_id)
    return _back_to(_act(saved, partial(turns.close, idle_seconds=now() - saved.updated)))


@blueprint.post("/discard")
def discard(game_id: str) -> ResponseReturnValue:
    try:
        with session.games.locked(game_id) as saved:
            if not mode_of(saved.match).can_discard(saved.match):
                raise RuleError(_why_it_stays(saved))
            session.games.discard(saved)
    except DamagedRecordError:
        session.games.leave(game_id)
    if finished := session.games.offered_after(game_id):
        return to_game(finished)
    return see_other("home.index")


def _why_it_stays(saved: SavedGame) -> Message:
    if saved.match.over:
        return Message("This game is over, so it stays in your history.")
    if saved.match.origin:
        return Message("You have only one try, so this game cannot be deleted.")
    if mode_of(saved.match).paired:
        return Message("You have an opponent, so the game is on. You can resign once it begins.")
    friend = scene_of(saved, now()).game.opponent
    return Message("{name} has already joined, so the game is on.", name=friend)


@blueprint.post("/rematch")
def rematch(game_id: str) -> ResponseReturnValue:
    saved = session.games.load(game_id)
    remote = mode_of(saved.match).remote
    offer = latest_offer(session.games, saved) if remote else None
    if offer and offer.game:
        return to_game(offer.game)
    if "join" in request.form:  # The offer has gone, and the page will say so.
        return to_game(game_id)
    same_fleet, move_up = request.form.get("fleet") == "same", "move_up" in request.form
    match = turns.rematch(saved.match, new_rng(), same_fleet=same_fleet, move_up=move_up)
    if not remote:
        return start_rematch(
            saved, "move_up" if move_up else "same" if same_fleet else "new", match
        )
    count_new_game()
    try:
        return to_game(session.games.offer_rematch(saved, match))
    except NotFoundError:
        raise RuleError(
            Message("Your opponent has deleted this game. Send a new invitation.")
        ) from None
    except StaleError:  # Both players asked at once, so this one takes the other's offer.
        offer = latest_offer(session.games, saved)
        return to_game((offer and offer.game) or game_id)


@blueprint.get("/version")
def version(game_id: str) -> ResponseReturnValue:
    """Tells a waiting page if the game has changed, without reading the game's record."""
    current = session.games.version_of(game_id) or abort(404)
    row = RowVersion("game_pages", game_id, current.page_version)
    # A page for placing changes only when its clock starts or ends, and not with each dragged ship.
    is_placing = "placing" in request.args
    etag = str(current.due) if is_placing else etag_of(current.page_version, current.updated)
    return answer_poll(etag, [row], seconds_until(current.due))


@blueprint.get("/fleet.txt")
def fleet_file(game_id: str) -> ResponseReturnValue:
    saved = session.games.load(game_id)
    if is_shared_in_play(saved):
        abort(404)
    match = saved.match
    side = mode_of(match).acting_side(match, saved.side)
    fleet = None if side is None else match.game.layout(side)
    return download(format_file(match.game.rules, fleet or abort(404)), "fleet.txt")
