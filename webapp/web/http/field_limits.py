"""Checks, before any other work, that a request's fields are text and are short."""

from flask import Flask, request
from flask.typing import ResponseReturnValue

from webapp.rules.messages import Message, Plural, together
from webapp.web.http.errors import error_page

# Some Unicode takes quadratic time to normalise, so fields need a limit. It is far more than any
# field needs, so that an ordinary mistake still gets its message beside the field.
MAX_FIELD = 500
GAME_FILE_FIELDS = ("text", "kept")  # These fields have limits of their own.
MAX_FORM_KB = 512  # Only the validator's uploads may be larger.
UPLOAD_FIELD = "files"
FORM_TYPES = ("", "application/x-www-form-urlencoded", "multipart/form-data")


def install(app: Flask) -> None:
    app.before_request(_check)
    app.jinja_env.globals["max_field"] = MAX_FIELD


def _check() -> ResponseReturnValue | None:
    if (request.blueprint, request.mimetype) != ("validator", "multipart/form-data"):
        request.max_content_length = min(MAX_FORM_KB * 1024, request.max_content_length or 0)
    if request.content_length and request.mimetype not in FORM_TYPES:
        message = Message(
            "The site reads forms only, and this was sent as {kind}.", kind=request.mimetype[:40]
        )
        return error_page(415, Message("That is not a form"), message)
    for name in request.files.keys() - {UPLOAD_FIELD}:
        return _refuse(
            Message("The field “{name}” must be text, but it was sent as a file.", name=name[:40])
        )
    for name, value in (*request.args.items(multi=True), *request.form.items(multi=True)):
        if len(value) > MAX_FIELD and name not in GAME_FILE_FIELDS:
            return _refuse(
                Plural(
                    "The field “{name}” has {count} character, and the limit is {most}.",
                    "The field “{name}” has {count} characters, and the limit is {most}.",
                    count=len(value),
                    name=name[:40],
                    most=MAX_FIELD,
                )
            )
    return None


def _refuse(reason: Message) -> ResponseReturnValue:
    return error_page(
        422,
        Message("That form could not be read"),
        together(reason, Message("Nothing was changed.")),
    )
