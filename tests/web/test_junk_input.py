from urllib.parse import quote

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.helpers.elements import fields_of, find
from tests.helpers.site import TINY
from tests.helpers.tour import in_a_table_cell, pages_with_forms

JUNK = st.text(max_size=12) | st.sampled_from(
    [
        "",
        "0",
        "-1",
        "1",
        "26",
        "9" * 30,
        "9" * 5000,
        "1e9",
        "nan",
        "²",
        "\0",
        "A1",
        "Z26",
        "y",
        "down",
        "solo",
        "friend",
        "sunk-9",
        "{{7}}",
    ]
)


def buttons_to_try(page):
    """Returns the page's submit buttons. Only one column of a grid is tried."""
    part = "body" if page.url == "/" else "main"  # Every page has the same footer.
    submits = page.all(f"{part} form button:not([type=button])")
    outside_grids = [button for button in submits if not in_a_table_cell(button)]
    return outside_grids + page.all("td:nth-child(2) button")


def _send(visitor, form, changes):
    where = "data" if form.get("method") == "post" else "query_string"
    options = {"method": form.get("method", "get").upper(), where: fields_of(form) | changes}
    assert (
        visitor.client.open(form.get("action"), follow_redirects=True, **options).status_code < 500
    )


def test_junk_in_any_field_of_any_form_never_gives_a_500(make_app):
    buttons = [
        (page.visitor, next(button.node.iterancestors("form")), button.get("name"))
        for page in pages_with_forms(make_app(MAX_GAMES=10**6))
        for button in buttons_to_try(page)
    ]
    covered = set()
    for visitor, form, pressed in buttons:
        names = [each.get("name") for each in find(form, "input[name], select, textarea")]
        for name in filter(None, {*names, pressed}):
            is_middle_row = name.startswith(("ships-1", "ships-2", "ships-3"))  # Rows are alike.
            if (form.get("action"), name) not in covered and not is_middle_row:
                covered.add((form.get("action"), name))
                for junk in ("", "9" * 400, "-1", "\0²<"):
                    _send(visitor, form, {pressed or "x": ""} | {name: junk})

    @settings(max_examples=200, suppress_health_check=list(HealthCheck))
    @given(
        st.integers(0, len(buttons) - 1), st.lists(st.tuples(st.integers(0, 99), JUNK), max_size=4)
    )
    def several_at_once(button, junk):
        visitor, form, pressed = buttons[button]
        names = [name for name in fields_of(form) if name != "csrf_token"] + [pressed or "x"]
        _send(
            visitor, form, {pressed or "x": ""} | {names[n % len(names)]: text for n, text in junk}
        )

    several_at_once()


def test_junk_in_the_cookie_or_the_address_never_gives_a_500(app, ann):
    review = ann.start(TINY).fire("A1").press("Yes, resign").url + "/review"
    stranger = app.test_client(use_cookies=False)

    @settings(max_examples=50)
    @given(JUNK, st.text(st.characters(min_codepoint=32, max_codepoint=255), max_size=50))
    def send(junk, cookie):
        query = dict.fromkeys(("preset", "mode", "page", "step", "cell", "sample"), junk)
        for url in ("/new", "/history", "/adviser", "/validate", review):
            assert ann.client.get(url, query_string=query).status_code < 500
        assert ann.client.get(review, query_string={"side": junk}).status_code < 500
        for url in ("/games/", "/join/", "/shared/"):
            assert ann.client.get(url + quote(junk)).status_code < 500
        assert stranger.get("/", headers={"Cookie": f"battleship={cookie}"}).status_code == 200

    send()
