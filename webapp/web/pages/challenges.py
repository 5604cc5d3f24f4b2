"""A challenge's two pages: one for its owner, and one for the friends who open its link."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp.play.challenges import challenge_match, score_of
from webapp.play.scenes import Over, scene_of
from webapp.storage.games.store import SavedGame
from webapp.storage.players.links import LinkKind
from webapp.web.current_time import now
from webapp.web.forms.small import AttemptForm
from webapp.web.game.starting import start_attempt
from webapp.web.http.errors import error_page
from webapp.web.http.responses import see_other, to_game
from webapp.web.http.sessions import session
from webapp.web.links import printed_link, set_link
from webapp.web.rng import new_rng

blueprint = Blueprint("challenges", __name__)


@blueprint.route("/games/<game_id>/challenge", methods=["GET", "POST"])
def own(game_id: str) -> ResponseReturnValue:
    saved = session.games.load(game_id)
    scene = scene_of(saved, now())
    if not (isinstance(scene, Over) and scene.can_challenge):
        message = (
            "It takes a finished game, played solo or against the computer. "
            "The daily fleet makes one once its day is over."
        )
        return error_page(409, "This game makes no challenge", message)
    if request.method == "POST":
        set_link(LinkKind.CHALLENGE, saved)
        return see_other(".own", game_id=game_id)
    link = session.links.latest(LinkKind.CHALLENGE, saved.seat)
    return render_template(
        "challenges/own.html",
        game_id=game_id,
        link=link and printed_link(".accept", link.secret),
        score=score_of(saved),
        attempts=session.attempts.at_challenge(game_id),
    )


@blueprint.route("/challenge/<secret>", methods=["GET", "POST"])
def accept(secret: str) -> ResponseReturnValue:
    challenger, form = (
        session.games.load_by_link(LinkKind.CHALLENGE, secret),
        AttemptForm(request.form),
    )
    if session.games.version_of(challenger.id):  # The owner has already seen the fleet.
        return see_other(".own", game_id=challenger.id)
    if request.method != "POST":
        return _page(challenger, form)
    if not form.validate():
        return _page(challenger, form), 422
    game_id = start_attempt(
        challenge_match(challenger, new_rng()),
        form.player.data or "",
        challenge=challenger.id,
    )
    return to_game(game_id) if game_id else see_other(".accept", secret=secret)


def _page(challenger: SavedGame, form: AttemptForm) -> str:
    return render_template(
        "challenges/accept.html",
        rules=challenger.match.game.rules,
        score=score_of(challenger),
        attempt=session.attempts.find(challenge=challenger.id),
        form=form,
    )
