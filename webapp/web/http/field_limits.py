"""What every request passes before any other work: its fields are text, and they are short."""

from flask import Flask, request
from flask.typing import ResponseReturnValue

from webapp.web.http.errors import error_page

# Far more than any field needs, so that a slip still gets its message beside the field. Some
# Unicode takes quadratic time to normalise, so nothing may see more than this.
MAX_FIELD = 500
GAME_FILE_FIELDS = ("text", "kept")  # Their readers check limits of their own first.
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
        message = f"The site reads forms only, and this was sent as {request.mimetype[:40]}."
        return error_page(415, "That is not a form", message)
    for name in request.files.keys() - {UPLOAD_FIELD}:
        return _refuse(name, "was sent as a file, and must be text")
    for name, value in (*request.args.items(multi=True), *request.form.items(multi=True)):
        if len(value) > MAX_FIELD and name not in GAME_FILE_FIELDS:
            return _refuse(name, f"has {len(value):,} characters, and the limit is {MAX_FIELD}")
    return None


def _refuse(name: str, fault: str) -> ResponseReturnValue:
    message = f"The field “{name[:40]}” {fault}. Nothing was changed."
    return error_page(422, "That form could not be read", message)
