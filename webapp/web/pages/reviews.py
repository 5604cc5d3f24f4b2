"""The review of a finished game, and its read-only link."""

from itertools import accumulate

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from webapp.play.analysis.story import tell
from webapp.play.modes import mode_of
from webapp.play.scenes import side_names
from webapp.rules.game import SIDES
from webapp.rules.match import Computer, Match, Nobody
from webapp.rules.messages import Message
from webapp.rules.origins import Daily, end_of
from webapp.rules.shots import Outcome
from webapp.rules.view import View
from webapp.storage.games.store import SavedGame
from webapp.storage.players.links import LinkKind
from webapp.web.current_time import now
from webapp.web.display.boards import target_board
from webapp.web.display.charts import page_chart
from webapp.web.game.reviewing import review_of
from webapp.web.game.seen_fleets import note_fleet_seen
from webapp.web.http.responses import see_other
from webapp.web.http.sessions import session
from webapp.web.links import set_link

blueprint = Blueprint("reviews", __name__)


@blueprint.get("/games/<game_id>/review")
def review(game_id: str) -> ResponseReturnValue:
    saved = session.games.load(game_id)
    link = session.links.latest(LinkKind.SHARE, saved.seat)
    url = link and url_for(".shared", secret=link.secret, _external=True)
    reader = None if mode_of(saved.match).shares_device else saved.side
    secret = saved.match.is_secret(now())
    return _page(saved, reader, game_id=game_id, share_link=url, secret=secret)


@blueprint.get("/shared/<secret>")
def shared(secret: str) -> ResponseReturnValue:
    saved = session.games.load_by_link(LinkKind.SHARE, secret)
    origin = saved.match.origin
    if isinstance(origin, Daily) and saved.match.is_secret(now()) and not _has_sunk(origin):
        return render_template("reviews/secret.html", wait=end_of(origin.day) - now()), 403
    if saved.match.game.views[0].hit:  # A review shows only the hits.
        note_fleet_seen(saved.match)
    return _page(saved, None, game_id=None, share_link=None)


def _has_sunk(daily: Daily) -> bool:
    attempt = session.attempts.find(day=daily.day)
    return attempt is not None and attempt.sunk


@blueprint.post("/games/<game_id>/share")
def share(game_id: str) -> ResponseReturnValue:
    saved = session.games.load(game_id)
    if not saved.match.over:
        abort(404)
    set_link(LinkKind.SHARE, saved)
    place = {name: request.args.get(name, type=int) for name in ("side", "step")}
    return see_other(".review", game_id=game_id, _anchor="sharing", **place)


def _page(saved: SavedGame, reader: int | None, **context: object) -> ResponseReturnValue:
    """`reader` is the side that the page calls "you", if there is one."""
    match = saved.match
    if not match.over:
        abort(404)
    sides = [side for side in SIDES if not isinstance(match.seats[side], Nobody)]
    side = request.args.get("side", saved.side, type=int)
    if side not in sides:
        abort(404)
    review = review_of(saved, side, needs_admiral=True)
    if review is None:
        return render_template("reviews/waiting.html"), 202, {"Refresh": "1"}

    view = match.game.views[side]
    step = board = volley = None
    if shots := view.shots:
        number = min(max(request.args.get("step", 1, type=int), 1), len(shots))
        step = review.steps[number - 1]
        volley = next(at for at, each in enumerate(view.volleys, 1) if step.shot in each)
        board = target_board(View(view.rules).after_volleys(view.volleys[: volley - 1]))
        advice, together = review.advice(number), view.volleys[volley - 1]
        board.add_heat(advice, advice.likeliest(len(together)))
        for shot in together:
            if shot != step.shot:
                board.flag(shot.cell, "alongside", Message("in the same turn"))
        board.flag(step.shot.cell, "chosen", Message("chosen"))
    labels = {each: _label(match, each, reader) for each in sides}
    views = {each: match.game.views[each] for each in sides}
    return render_template(
        "reviews/review.html",
        review=review,
        story=tell(match, side, review),
        rules=match.game.rules,
        view=view,
        side=side,
        reader=reader,
        labels=labels,
        step=step,
        volley=volley,
        board=board,
        hits={each: _hit_numbers(views[each]) for each in sides},
        chart=_race_chart(match, labels) if any(each.hit for each in views.values()) else None,
        **context,
    )


def _label(match: Match, side: int, reader: int | None) -> str:
    """Returns the name of a side, in a form that can begin a sentence."""
    if side == reader:
        return Message("You")
    seat = match.seats[side]
    if isinstance(seat, Computer):
        return Message("The Admiral") if seat.level == "admiral" else Message("The computer")
    if match.person(side).name or mode_of(match).two_people:
        return side_names(match)[side]
    return Message("The player")


def _hit_numbers(view: View) -> list[int]:
    return [number for number, shot in enumerate(view.shots, 1) if shot.outcome is not Outcome.MISS]


def _race_chart(match: Match, labels: dict[int, str]) -> Markup:
    lines = []
    for side, label in labels.items():
        hits = (shot.outcome is not Outcome.MISS for shot in match.game.views[side].shots)
        lines.append((label, list(enumerate(accumulate(hits, initial=0)))))
    title, total = Message("Hits after each shot"), sum(match.game.rules.sizes)
    return page_chart(title, lines, Message("Shots"), Message("Hits"), y_top=total)
