import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.helpers.apps import seeded_app
from tests.helpers.site import Visitor, fleet_cells, sql, win
from webapp.storage.sqlite.files import FILE_NAME
from webapp.storage.upkeep.backups import back_up

pytestmark = pytest.mark.usefixtures("noon")


def begin(visitor):
    return visitor.get("/daily").press("[name=start]")


def test_a_day_has_one_fleet_through_restarts_and_backups_and_the_next_day_another(
    app, ann, bob, make_app, clock, tmp_path
):
    (tmp_path / "copy").mkdir()
    back_up(app.session_interface.database.path, tmp_path / "copy" / FILE_NAME)
    apps = [app, make_app(), seeded_app(tmp_path / "copy", CLOCK=clock)]
    (fleet,) = {tuple(fleet_cells(each, begin(Visitor(each)))) for each in apps}
    clock.set("2030-03-01T23:59:30")
    assert tuple(fleet_cells(app, begin(ann))) == fleet
    clock.set("2030-03-02T00:00:00")
    assert tuple(fleet_cells(app, begin(bob))) != fleet


def test_the_page_stores_nothing_and_says_when_the_next_day_starts(app, ann, clock):
    clock.set("2030-03-01T18:47:00")
    assert ann.get("/").follow("#daily").text("#next-fleet").endswith("5 hours 13 minutes.")
    assert ann.get("/devices").code == 200
    assert [sql(app, f"SELECT * FROM {table}") for table in ("players", "pars")] == [[], []]


def test_tabs_that_start_at_once_get_one_attempt(app, ann):
    ann.get("/daily")
    pages = [ann.twin().get("/daily") for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        urls = set(pool.map(lambda page: page.press("[name=start]").url, pages))
    assert (len(urls), len(sql(app, "SELECT * FROM games"))) == (1, 1)


def test_an_attempt_has_no_hint_no_discard_and_no_second_after_deleting_history(app, ann):
    game = begin(ann)
    _, fields = game.form("Fire")
    assert [ann.post(f"{game.url}/{way}", fields).code for way in ("hint", "discard")] == [422] * 2
    assert "Hint" not in game.text()
    assert "Discard" not in ann.get("/").text()
    game.press("Yes, resign")
    ann.get("/history").press("Yes, delete it")
    assert "one attempt a day" in begin(ann).text()
    assert sql(app, "SELECT * FROM games") == []


def test_until_midnight_the_fleet_is_shown_only_to_those_who_sank_it(app, ann, bob, clock):
    won = win(app, begin(ann))
    shared = won.follow("#review").press("Make a read-only link").one("#share")["href"]
    resigned = begin(bob).press("Yes, resign")
    assert len(resigned.cells("target", "unknown")) == 100
    assert resigned.all(".ship") == resigned.follow("#review").all(".ship") == []
    stranger = Visitor(app)
    assert [each.get(shared).code for each in (ann, bob, stranger)] == [200, 403, 403]
    assert won.all("[name=challenge]") == []
    assert ann.post(f"{won.url}/challenge", won.form("#theme")[1]).code == 409
    clock.set("2030-03-02T00:00:00")
    assert len(resigned.reload().cells("target", "ship")) == 17
    assert stranger.get(shared).code == 200
    assert won.reload().press("[name=challenge]").all("a#challenge")


def test_the_ending_has_the_figures_and_a_text_that_names_no_cell(app, ann):
    page = win(app, begin(ann), misses=3)
    par = int(page.one("[data-par]")["data-par"])
    assert [(par,)] == sql(app, "SELECT par FROM pars")
    assert page.one("#share-text").text.splitlines() == [
        "Battleship daily 2030-03-01",
        f"20 shots, {par - 20} under par ({par})",
        "○" * 3 + "●" * 17,
        "http://localhost/daily",
    ]
    assert re.fullmatch(r"You needed 20 shots: .* par.", page.text("[data-margin]"))
    assert ann.get("/daily").text("#share-text") == page.text("#share-text")
    assert ann.get("/history").text("#finished .about a") == "Daily fleet"


def test_other_scores_appear_after_five_players_have_sunk_the_fleet(app):
    begin(Visitor(app)).press("Yes, resign")
    pages = [win(app, begin(Visitor(app)), misses) for misses in (4, 0, 2, 3, 1)]
    assert "once five" in pages[3].text("#others")
    assert pages[4].text("#others") == (
        "5 players have sunk it: the best in 17 shots, and half in 19 or fewer. "
        "You beat 3 of the other 4 players."
    )


def test_a_streak_counts_each_attempt_for_its_own_day(app, ann, clock):
    def streak():
        return ann.get("/daily").text("#streak")

    begin(ann)
    left_open = ann.get("/daily")
    clock.advance(days=1)
    late = win(app, left_open.press("Resume"))
    assert "2030-03-01" in late.text("#share-text")
    assert late.text("#next-fleet a") == "Today's fleet is waiting"
    assert ann.get("/history").finished()[0] == "Won Someone already knew this fleet."
    assert streak() == "1 day"
    win(app, begin(ann))
    clock.advance(days=1)
    assert streak() == "2 days"
    begin(ann).press("Yes, resign")
    assert streak() == "0 days"
    assert [row[:2] for row in ann.get("/daily").rows("#days")] == [
        ["3 Mar 2030", "Resigned after 0 shots"],
        ["2 Mar 2030", "17 shots"],
        ["1 Mar 2030", "17 shots"],
    ]
    ann.get("/history").press("Yes, delete it")
    assert len(ann.get("/daily").rows("#days")) == 1
