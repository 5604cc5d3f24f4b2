"""Only short text reaches a view, and only what was understood is stored."""

import io
import mimetypes

import pytest

from tests.helpers.site import TINY, fields_of, sql
from tests.helpers.tour import pages_with_forms
from webapp.web.http.field_limits import GAME_FILE_FIELDS, MAX_FIELD

MARKS = "a" + "\u0301\u0316" * 20_000


def every_field(app):
    seen = set()
    for page in pages_with_forms(app):
        for form in page.all("form[method=post]"):
            fields = fields_of(form)
            for name in {*fields, "cell"} - {"csrf_token"}:
                if (kind := (form["action"].split("/")[-1], name.split("-")[-1])) not in seen:
                    seen.add(kind)
                    yield page.visitor, form["action"], fields, name


def test_an_overlong_field_is_refused_by_name_before_it_is_normalised(app, ann, monkeypatch):
    fields = [each for each in every_field(app) if each[3] not in GAME_FILE_FIELDS]
    for module in ("webapp.rules.cells", "webapp.web.forms.fields"):
        monkeypatch.delattr(f"{module}.unicodedata")
    for visitor, url, sent, name in fields:
        page = visitor.post(url, sent | {name: "é" * (MAX_FIELD + 1)})
        assert page.code == 422
        assert f"“{name}” has 501 characters, and the limit is 500" in page.text()
    assert ann.get("/adviser", query_string={"cell": MARKS}).code == 422


def test_a_file_or_json_in_place_of_text_is_refused_with_the_reason(app):
    for visitor, url, sent, name in every_field(app):
        page = visitor.post(url, sent | {name: (io.BytesIO(b"A1"), "a.txt")})
        assert (page.code, "was sent as a file" in page.text()) == (422, True)
        token = {"X-CSRFToken": sent["csrf_token"]}
        assert visitor.client.post(url, json={name: [1]}, headers=token).status_code == 415


def test_a_text_box_cannot_be_filled_past_the_limit(app):
    for page in pages_with_forms(app):
        for box in page.all("input[type=text], input:not([type])"):
            assert box["maxlength"] == str(MAX_FIELD)


def test_the_setup_that_is_stored_is_the_parsed_one(app, ann):
    long = "y" * MAX_FIELD
    junk = {"name_hits": long, "ships-0-title": long, "ships-1-start": long, "ships-2-size": long}
    ann.start(TINY | junk | {"width": " 003", "ships-4-start": " b 1"})
    ((setup,),) = sql(app, "SELECT value FROM session_values WHERE name = 'setup'")
    assert "y" * 25 not in setup
    again = ann.get("/new").form("[name=start]")[1]
    assert again.items() >= (TINY | {"name_hits": "y", "ships-4-start": "B1"}).items()


@pytest.mark.parametrize("button", ["start", "shuffle", "fill", "add", "clear", "preview"])
def test_gaps_in_the_ship_rows_never_give_a_500(ann, button):
    url, fields = ann.get("/new").form("[name=start]", {"start": None, button: ""})
    with_gaps = {name: value for name, value in fields.items() if not name.startswith("ships-1")}
    assert ann.post(url, with_gaps).code in (200, 422)
    assert ann.get("/new").code == 200


@pytest.mark.parametrize(("value", "ticked"), [("y", 2), ("", 0), (None, 0)])
def test_a_box_is_ticked_when_its_value_is_sent(ann, value, ticked):
    page = ann.get("/new").press("Preview", {"no_touch": value, "ships-0-omit": value})
    assert len(page.all("[type=checkbox][checked]")) == ticked


def test_our_files_have_their_types_whatever_the_system_says(ann, monkeypatch):
    monkeypatch.setattr(mimetypes, "guess_type", lambda *_: ("text/plain", None))
    page = ann.get("/")
    urls = [page.all("script")[0]["src"], page.all("[rel=stylesheet]")[0]["href"]]
    for url, kind in zip(urls, ("text/javascript", "text/css"), strict=True):
        with ann.client.get(url) as response:
            assert response.mimetype == kind
