"""Builds the Flask app."""

from collections.abc import Mapping, MutableMapping
from datetime import timedelta
from random import Random
from typing import Any

from flask import Flask, Request
from flask.templating import Environment
from flask.typing import ResponseReturnValue
from flask_wtf import CSRFProtect
from jinja2 import StrictUndefined
from werkzeug.routing import MapAdapter
from werkzeug.utils import find_modules, import_string

from webapp.storage.sqlite.folder import open_folder
from webapp.storage.upkeep.health import Health
from webapp.support import paths
from webapp.support.settings import largest_body, load_settings
from webapp.web import languages, translating
from webapp.web.current_time import system_clock
from webapp.web.display import formats, wording
from webapp.web.display.boards import drawn_by
from webapp.web.http import (
    action_cookie,
    deadlines,
    errors,
    field_limits,
    idempotency,
    logs,
    proxies,
    rate_limits,
    responses,
    slow_work,
    static_files,
)
from webapp.web.http.request_guard import RequestGuard
from webapp.web.http.sessions import DatabaseSessions

PARTS = (
    languages,  # This is first, because any other part may answer with an error page.
    proxies,
    field_limits,
    errors,
    responses,
    static_files,
    rate_limits,
    slow_work,
    translating,
    formats,
    wording,
    idempotency,
    action_cookie,
    deadlines,
)


class Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Returns a plain dict. Jinja's ChainMap is slow to copy at each import in a template."""
        return {**self.globals, **d} if d else self.globals


class SiteRequest(Request):
    @property
    def want_form_data_parsed(self) -> bool:
        """Only a POST has a form. A GET with a body could otherwise press a button."""
        return self.method == "POST" and super().want_form_data_parsed


class Site(Flask):
    request_class = SiteRequest
    jinja_environment = Templates

    def create_url_adapter(self, request: Request | None) -> MapAdapter | None:
        adapter = super().create_url_adapter(request)
        if adapter and request and not request.host:  # RequestGuard allows more than Werkzeug.
            adapter.server_name = request.host = request.headers.get("Host", "")
        return adapter

    def dispatch_request(self) -> ResponseReturnValue:
        return idempotency.once(super().dispatch_request)


def build_app(config: Mapping[str, Any]) -> Flask:
    settings = load_settings(config)
    clock = config.get("CLOCK", system_clock)
    database, key = open_folder(settings["DATA_DIR"], clock)
    app = Site("webapp", template_folder=paths.TEMPLATES, static_folder=None)
    app.config.update(
        SECRET_KEY=key,
        MAX_CONTENT_LENGTH=settings["MAX_REQUEST_KB"] * 1024,
        MAX_FORM_MEMORY_SIZE=settings["MAX_REQUEST_KB"] * 1024,
        PERMANENT_SESSION_LIFETIME=timedelta(days=365),
        SESSION_COOKIE_NAME="battleship",
        # A tab that is left open overnight must still work. A token is tied to its session.
        WTF_CSRF_TIME_LIMIT=None,
        RANDOM_SOURCE=Random,  # The operating system seeds each generator.
        CLOCK=clock,
    )
    app.config.update({**config, **settings})
    app.session_interface = DatabaseSessions(database)
    app.extensions |= {"database": database, "health": Health(database)}
    app.jinja_options = {
        "trim_blocks": True,
        "lstrip_blocks": True,
        "undefined": StrictUndefined,
        "optimized": False,  # Jinja would work out `100 | percent` once, in just one language.
    }
    app.jinja_env.filters["drawn_by"] = drawn_by
    app.wsgi_app = RequestGuard(app.wsgi_app, largest_body(settings))  # type: ignore[method-assign]
    for part in PARTS:
        part.install(app)
    CSRFProtect(app)
    for page in find_modules("webapp.web.pages"):
        app.register_blueprint(import_string(page).blueprint)
    logs.install(app)
    if not app.testing:
        _compile_templates(app)
    return app


def _compile_templates(app: Flask) -> None:
    """Compiles the templates at start-up, so that an upgrade cannot change them later."""
    for name in app.jinja_env.list_templates():
        if not name.startswith("reports/"):  # Only the commands use those.
            app.jinja_env.get_template(name)
