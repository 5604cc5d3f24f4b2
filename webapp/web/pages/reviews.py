"""The review of a finished game, and its read-only link."""

from itertools import accumulate

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from webapp.play.scenes import side_names
from webapp.rules.game import SIDES
from webapp.rules.match import Match, Nobody
from webapp.rules.origins import Daily, Origin
from webapp.rules.shots import Outcome
from webapp.rules.view import View
from webapp.storage.games.store import SavedGame
from webapp.storage.games.summaries import Result
from webapp.storage.players.links import LinkKind
from webapp.support.charts import line_chart
from webapp.web.current_time import now
from webapp.web.display.boards import target_board
from webapp.web.game.reviewing import review_of
from webapp.web.http.errors import error_page
from webapp.web.http.responses import see_other
from webapp.web.http.sessions import session
from webapp.web.links import set_link

blueprint = Blueprint("reviews", __name__)


@blueprint.get("/games/<game_id>/review")
def review(game_id: str) -> ResponseReturnValue:
    saved = session.games.load(game_id)
    link = session.links.latest(LinkKind.SHARE, saved.seat)
    url = link and url_for(".shared", secret=link.secret, _external=True)
    return _page(saved, game_id=game_id, share_link=url, secret=saved.match.is_secret(now()))


@blueprint.get("/shared/<secret>")
def shared(secret: str) -> ResponseReturnValue:
    saved = session.games.load_by_link(LinkKind.SHARE, secret)
    if saved.match.is_secret(now()) and not _has_sunk(saved.match.origin):
        message = "It would give away today's fleet. Sink that yourself, or come back tomorrow."
        return error_page(403, "This review opens at midnight UTC", message)
    return _page(saved, game_id=None, share_link=None)


def _has_sunk(origin: Origin | None) -> bool:
    attempt = session.attempts.find(day=origin.day) if isinstance(origin, Daily) else None
    return attempt is not None and attempt.result == Result.WON


@blueprint.post("/games/<game_id>/share")
def share(game_id: str) -> ResponseReturnValue:
    saved = session.games.load(game_id)
    if not saved.match.over:
        abort(404)
    set_link(LinkKind.SHARE, saved)
    place = {name: request.args.get(name, type=int) for name in ("side", "step")}
    return see_other(".review", game_id=game_id, _anchor="sharing", **place)


def _page(saved: SavedGame, **context: object) -> str:
    match = saved.match
    if not match.over:
        abort(404)
    sides = [side for side in SIDES if not isinstance(match.seats[side], Nobody)]
    side = request.args.get("side", saved.side, type=int)
    if side not in sides:
        abort(404)
    review = review_of(saved, side)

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
                board.flag(shot.cell, "alongside", "in the same volley")
        board.flag(step.shot.cell, "chosen", "chosen")
    race = {each: _hits_so_far(match.game.views[each]) for each in sides}
    return render_template(
        "reviews/review.html",
        review=review,
        rules=match.game.rules,
        side=side,
        names={each: side_names(match)[each] for each in sides},
        winner=match.winner,
        step=step,
        volley=volley,
        board=board,
        race=race,
        chart=_race_chart(match, race),
        **context,
    )


def _hits_so_far(view: View) -> list[int]:
    return list(accumulate((shot.outcome is not Outcome.MISS for shot in view.shots), initial=0))


def _race_chart(match: Match, race: dict[int, list[int]]) -> Markup:
    lines = [(side_names(match)[side], list(enumerate(hits))) for side, hits in race.items()]
    total = sum(match.game.rules.sizes)
    return Markup(line_chart("Hits after each shot", lines, "Shots", "Hits", y_top=total))  # noqa: S704
