"""Idempotency keys: a form that is sent twice acts once, and leads to the same page both times.

The `tokens` macro gives each form a random key, and every view runs through `once`. A change and
its key are stored in one transaction, so this also holds for two requests at the same moment.
"""

import hashlib
import secrets
from collections.abc import Callable

from flask import Flask, make_response, redirect, request
from flask.typing import ResponseReturnValue

from webapp.storage.errors import StaleError
from webapp.web.http.action_cookie import stamp
from webapp.web.http.sessions import session


def install(app: Flask) -> None:
    app.jinja_env.globals["new_key"] = lambda: secrets.token_urlsafe(12)


def in_place() -> bool:
    """Checks if a script asked for the result of its change, in place of a redirect.

    A form with an idempotency key is always redirected, because its change is committed only after
    its view has returned.
    """
    return "X-In-Place" in request.headers and not request.form.get("key")


def once(view: Callable[[], ResponseReturnValue]) -> ResponseReturnValue:
    if request.method != "POST" or not request.form.get("key"):
        return view()
    form = _fingerprint()
    if again := _earlier_response(form):
        return again
    # A second copy of the form may finish first. This request then fails, or has nothing to do.
    try:
        response = _run_and_keep_key(form, view)
    except Exception:
        if again := _earlier_response(form):
            return again
        raise
    return _earlier_response(form) or response


def _earlier_response(form: str) -> ResponseReturnValue | None:
    if not (location := session.idempotency_keys.find(form)):
        return None
    stamp()
    return redirect(location, 303)


def _run_and_keep_key(form: str, view: Callable[[], ResponseReturnValue]) -> ResponseReturnValue:
    database = session.player.database
    with database.lazy_transaction():
        response = make_response(view())
        if database.in_transaction and response.status_code == 303:
            if session.idempotency_keys.find(form):
                raise StaleError  # This rolls back the second copy of the change.
            session.idempotency_keys.keep(form, response.location)
    return response


def _fingerprint() -> str:
    """Hashes the whole form, so that other values or another button make a new action."""
    fields = sorted(item for item in request.form.items(multi=True) if item[0] != "csrf_token")
    return hashlib.sha256(ascii((request.path, fields)).encode()).hexdigest()[:32]
