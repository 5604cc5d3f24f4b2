"""Only short text reaches a view."""

import io

import pytest

from tests.helpers.apps import seeded_app
from tests.helpers.elements import fields_of
from tests.helpers.tour import pages_with_forms
from webapp.web.http.field_limits import GAME_FILE_FIELDS, MAX_FIELD

MARKS = "a" + "\u0301\u0316" * 20_000


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    """The tests share these pages, because a refused form changes nothing."""
    return pages_with_forms(seeded_app(tmp_path_factory.mktemp("tour")))


def every_field(pages):
    seen = set()
    for page in pages:
        for form in page.all("form[method=post]"):
            fields = fields_of(form.node)
            for name in {*fields, "cell"} - {"csrf_token"}:
                if (kind := (form["action"].split("/")[-1], name.split("-")[-1])) not in seen:
                    seen.add(kind)
                    yield page.visitor, form["action"], fields, name


def test_an_overlong_field_is_refused_by_name_before_it_is_normalised(pages, ann, monkeypatch):
    fields = [each for each in every_field(pages) if each[3] not in GAME_FILE_FIELDS]
    for module in ("webapp.rules.cells", "webapp.web.forms.fields"):
        monkeypatch.delattr(f"{module}.unicodedata")
    for visitor, url, sent, name in fields:
        page = visitor.post(url, sent | {name: "é" * (MAX_FIELD + 1)})
        assert page.code == 422
        assert f"“{name}” has 501 characters, and the limit is 500" in page.text()
    assert ann.get("/adviser", query_string={"cell": MARKS}).code == 422


def test_a_file_or_json_in_place_of_text_is_refused_with_the_reason(pages):
    for visitor, url, sent, name in every_field(pages):
        page = visitor.post(url, sent | {name: (io.BytesIO(b"A1"), "a.txt")})
        assert (page.code, "was sent as a file" in page.text()) == (422, True)
        token = {"X-CSRFToken": sent["csrf_token"]}
        assert visitor.client.post(url, json={name: [1]}, headers=token).status_code == 415


def test_a_text_box_cannot_be_filled_past_the_limit(pages):
    for page in pages:
        for box in page.all("input[type=text], input:not([type])"):
            assert box["maxlength"] == str(MAX_FIELD)
