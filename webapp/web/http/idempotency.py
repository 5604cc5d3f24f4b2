"""One press, one action: a form that is sent again leads where it led the first time.

The `tokens` macro gives each form a random key, and every view is run through `once`. A change
and its receipt are one transaction, so this holds for two requests at once, in any two workers.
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
    """Our scripts ask for a change to be answered with its result, which saves a round trip.

    A form with a key is committed only once its view has returned, so it gets its 303 anyway.
    """
    return "X-In-Place" in request.headers and not request.form.get("key")


def once(view: Callable[[], ResponseReturnValue]) -> ResponseReturnValue:
    if request.method != "POST" or not request.form.get("key"):
        return view()
    form = _fingerprint()
    if again := _follow_receipt(form):
        return again
    # A copy may overtake this request, and make it fail or find nothing left to do.
    try:
        response = _with_receipt(form, view)
    except Exception:
        if again := _follow_receipt(form):
            return again
        raise
    return _follow_receipt(form) or response


def _follow_receipt(form: str) -> ResponseReturnValue | None:
    if not (location := session.idempotency_keys.find(form)):
        return None
    stamp()
    return redirect(location, 303)


def _with_receipt(form: str, view: Callable[[], ResponseReturnValue]) -> ResponseReturnValue:
    database = session.player.database
    with database.lazy_transaction():
        response = make_response(view())
        if database.in_transaction and response.status_code == 303:
            if session.idempotency_keys.find(form):
                raise StaleError  # Undoes this second copy of the change.
            session.idempotency_keys.keep(form, response.location)
    return response


def _fingerprint() -> str:
    """With other choices, or by another button, the same form is a new action."""
    fields = sorted(item for item in request.form.items(multi=True) if item[0] != "csrf_token")
    return hashlib.sha256(ascii((request.path, fields)).encode()).hexdigest()[:32]
