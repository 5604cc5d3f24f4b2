import pytest

from tests.helpers.site import TINY, sql
from webapp.web.http.field_limits import MAX_FIELD


def test_the_setup_that_is_stored_is_the_parsed_one(app, ann):
    long = "y" * MAX_FIELD
    junk = {"name_hits": long, "ships-0-title": long, "ships-1-start": long, "ships-2-size": long}
    ann.start(TINY | junk | {"width": " 003", "ships-4-start": " b 1"})
    ((setup,),) = sql(app, "SELECT value FROM session_values WHERE name = 'setup'")
    assert "y" * 25 not in setup
    again = ann.get("/new").form("[name=start]")[1]
    assert again.items() >= (TINY | {"name_hits": "y", "ships-4-start": "B1"}).items()


@pytest.mark.parametrize("button", ["start", "shuffle", "add", "preview"])
def test_gaps_in_the_ship_rows_are_refused(ann, button):
    url, fields = ann.get("/new").form("[name=start]", {"start": None, button: ""})
    with_gaps = {name: value for name, value in fields.items() if not name.startswith("ships-1")}
    page = ann.post(url, with_gaps)
    assert (page.code, "no gaps" in page.text(), ann.get("/").all(".games")) == (422, True, [])


@pytest.mark.parametrize(("value", "ticked"), [("y", 2), ("", 0), (None, 0)])
def test_a_box_is_ticked_when_its_value_is_sent(ann, value, ticked):
    page = ann.get("/new").press("[name=preview]", {"no_touch": value, "ships-0-omit": value})
    assert len(page.all("[type=checkbox][checked]")) == ticked
