"""A challenge's two pages: one for its owner, and one for the friends who open its link."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp.play.challenges import challenge_match, own_game_with_fleet, score_of
from webapp.play.scenes import Over, scene_of
from webapp.rules.messages import Message
from webapp.storage.errors import DeadLinkError
from webapp.storage.games.attempts import Attempt
from webapp.storage.games.store import SavedGame
from webapp.storage.players.links import LinkKind
from webapp.web.current_time import now
from webapp.web.forms.small import AttemptForm
from webapp.web.game.over import attempts_shown
from webapp.web.game.seen_fleets import has_seen_fleet, note_fleet_seen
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
        message = Message(
            "A challenge needs a finished game, played solo or against the computer. "
            "A daily fleet must also be over all around the world."
        )
        return error_page(409, Message("This game cannot be a challenge"), message)
    note_fleet_seen(saved.match)
    if request.method == "POST":
        set_link(LinkKind.CHALLENGE, saved)
        return see_other(".own", game_id=game_id)
    link = session.links.latest(LinkKind.CHALLENGE, saved.seat)
    return render_template(
        "challenges/own.html",
        game_id=game_id,
        link=link and printed_link(".accept", link.secret),
        score=score_of(saved),
        attempts=attempts_shown(saved),
    )


@blueprint.route("/challenge/<secret>", methods=["GET", "POST"])
def accept(secret: str) -> ResponseReturnValue:
    try:
        challenger = session.games.load_by_link(LinkKind.CHALLENGE, secret)
    except DeadLinkError:
        if game_id := session.attempts.game_from_link(secret):
            return to_game(game_id)
        raise
    if session.games.version_of(challenger.id):  # It is the player's own link.
        return see_other(".own", game_id=challenger.id)
    attempt = session.attempts.find(challenge=challenger.id)
    own_game = own_game_with_fleet(challenger, session.games)
    if own_game and (not own_game.match.over or (attempt and request.method == "POST")):
        return to_game(own_game.id)
    if own_game or attempt or has_seen_fleet(challenger.match):
        return _scores(challenger, own_game, attempt)
    form = AttemptForm(request.form)
    if request.method == "POST" and form.validate():
        return _start(challenger, form.player.data or "", secret)
    rules, score = challenger.match.game.rules, score_of(challenger)
    page = render_template("challenges/accept.html", rules=rules, score=score, form=form)
    return page, 422 if form.errors else 200


def _start(challenger: SavedGame, name: str, secret: str) -> ResponseReturnValue:
    match = challenge_match(challenger, new_rng())
    with session.transaction():
        if game_id := start_attempt(match, name, challenge=challenger.id):
            session.attempts.note_link(game_id, secret)
            return to_game(game_id)
    return see_other(".accept", secret=secret)


def _scores(challenger: SavedGame, own_game: SavedGame | None, attempt: Attempt | None) -> str:
    """Shows the scores to a player who knows the fleet, and so gets no new attempt."""
    return render_template(
        "challenges/known.html",
        theirs=score_of(challenger),
        yours=score_of(own_game) if own_game else attempt and attempt.score,
        game_id=own_game and own_game.id,
        attempted=attempt is not None,
    )
