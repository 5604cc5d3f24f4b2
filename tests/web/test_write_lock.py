"""Every player waits for the write lock, so no request holds it for long."""

import pytest
from flask import before_render_template

from tests.helpers.site import TINY, sql
from tests.helpers.tour import pages_with_forms
from webapp.play.modes.computer import AgainstComputer
from webapp.rules.search.budget import Budget


@pytest.mark.usefixtures("noon")
def test_no_search_and_no_rendering_happens_under_the_lock(app, ann, monkeypatch):
    database, held = app.session_interface.database, []

    def noting(function):
        def note(*arguments, **options):
            held.append(database.in_transaction)
            return function(*arguments, **options)

        return note

    for owner, name in ((Budget, "__init__"), (AgainstComputer, "with_memory")):
        monkeypatch.setattr(owner, name, noting(getattr(owner, name)))
    with before_render_template.connected_to(noting(lambda *_, **__: None), app):
        pages_with_forms(app)
        daily = ann.get("/daily").press("[name=start]")
        url, fields = daily.form("Fire", {"refresh": ""})
        daily.fire("A1").press("Yes, resign")
        sql(app, "DELETE FROM reviews")
        ann.post(url, fields)
        ann.start(TINY, level="admiral").press("Yes, resign").press("Rematch")
    assert set(held) == {False}


@pytest.mark.parametrize("button", ["Yes, delete it", "Yes, forget me"])
def test_a_long_history_is_changed_in_batches(app, ann, monkeypatch, button):
    for _ in range(3):
        ann.start(TINY).press("Yes, resign")
    left = []
    remembered = "SELECT count(*) FROM seats WHERE NOT forgotten"
    monkeypatch.setattr("webapp.storage.sqlite.database.BATCH_SECONDS", 0)
    monkeypatch.setattr("time.sleep", lambda _: left.extend(sql(app, remembered)))
    ann.get("/history").press(button)
    assert left + sql(app, remembered) == [(2,), (1,), (0,)]
