from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.helpers.apps import seeded_app
from tests.helpers.site import Visitor, fleet_cells, sql, win
from webapp.storage.sqlite.files import FILE_NAME
from webapp.storage.upkeep.backups import back_up

pytestmark = pytest.mark.usefixtures("noon")


def begin(visitor):
    return visitor.get("/daily").press("[name=start]")


def in_zone(visitor, zone):
    visitor.client.set_cookie("battleship-zone", zone)
    return visitor


def day_and_streak(visitor):
    page = visitor.get("/daily")
    return page.one("[data-day]")["data-day"], int(page.one("[data-streak]")["data-streak"])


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
    assert ann.get("/").follow("#daily").text("#next-fleet").endswith("in 6 hours.")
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
    assert "You have had today's try" in begin(ann).text()
    assert sql(app, "SELECT * FROM games") == []


def test_until_its_date_is_over_everywhere_the_fleet_is_shown_only_to_those_who_sank_it(
    app, ann, bob, clock
):
    won = win(app, begin(ann))
    shared = won.follow("#review").press("Make a read-only link").one("#share")["href"]
    resigned = begin(bob).press("Yes, resign")
    assert len(resigned.cells("target", "unknown")) == 100
    assert resigned.all(".ship") == resigned.follow("#review").all(".ship") == []
    stranger = Visitor(app)
    assert [each.get(shared).code for each in (ann, bob, stranger)] == [200, 403, 403]
    assert won.all("[name=challenge]") == []
    assert ann.post(f"{won.url}/challenge", won.form("#theme")[1]).code == 409
    clock.set("2030-03-02T11:59:00")
    assert (resigned.reload().all(".ship"), stranger.get(shared).code) == ([], 403)
    clock.set("2030-03-02T12:00:00")
    assert len(resigned.reload().cells("target", "ship")) == 17
    assert stranger.get(shared).code == 200
    assert won.reload().press("[name=challenge]").all("a#challenge")


def test_a_streak_follows_the_players_own_days(app, ann, clock):
    in_zone(ann, "America/Los_Angeles")
    clock.set("2027-01-04T23:58:00")  # It is Monday at 15:58 there.
    win(app, begin(ann))
    clock.set("2027-01-06T03:00:00")  # It is Tuesday at 19:00.
    assert day_and_streak(ann) == ("2027-01-05", 1)
    assert ann.get("/history").text("#finished .about a") == "Daily fleet, 4 Jan 2027"


@pytest.mark.parametrize(
    ("zone", "moment", "day", "left"),
    [
        ("America/Los_Angeles", "2030-03-10T07:59:00", "2030-03-09", "1 minute"),
        ("America/Los_Angeles", "2030-03-10T08:00:00", "2030-03-10", "23 hours"),
        ("America/Los_Angeles", "2030-03-11T07:00:00", "2030-03-11", "24 hours"),
        ("Europe/Berlin", "2030-10-26T22:00:00", "2030-10-27", "25 hours"),
        ("Pacific/Kiritimati", "2030-03-01T10:00:00", "2030-03-02", "24 hours"),
        ("Asia/Calcutta", "2030-03-01T18:30:00", "2030-03-02", "24 hours"),
        ("../../etc/passwd", "2030-03-01T23:00:00", "2030-03-01", "1 hour"),
        ("Asia", "2030-03-01T23:00:00", "2030-03-01", "1 hour"),
    ],
)
def test_the_zone_gives_the_date_and_its_end_also_when_the_clocks_change(
    ann, clock, zone, moment, day, left
):
    clock.set(moment)
    assert day_and_streak(in_zone(ann, zone))[0] == day
    assert ann.get("/daily").text("#next-fleet") == f"A new fleet comes in {left}."


def test_a_traveller_gets_one_attempt_at_a_date_and_no_date_early(app, ann, bob, clock):
    clock.set("2030-03-01T20:00:00")
    tomorrows = win(app, begin(in_zone(ann, "Asia/Tokyo")))
    todays = win(app, begin(in_zone(ann, "America/Los_Angeles")))
    assert day_and_streak(ann) == ("2030-03-01", 2)
    early = bob.get("/daily").press("[name=start]", start="2030-03-02")
    assert fleet_cells(app, early) == fleet_cells(app, todays) != fleet_cells(app, tomorrows)
    clock.set("2030-03-02T09:00:00")
    assert begin(ann).url == tomorrows.url
    ann.get("/history").press("Yes, delete it")
    for zone in ("Asia/Tokyo", "Pacific/Honolulu"):
        assert begin(in_zone(ann, zone)).url == "/daily"


def test_the_share_text_has_rows_of_emoji_and_names_no_square(app, ann):
    page = win(app, begin(ann), misses=3)
    par = int(page.one("[data-par]")["data-par"])
    assert [(par,)] == sql(app, "SELECT par FROM pars")
    assert page.one("#share-text").text.splitlines() == [
        f"Battleship 2030-03-01: 20 shots, {par - 20} under par",
        "🟦🟦🟦🟨🟨🟨🟨🟥",
        "🟨🟨🟨🟥🟨🟨🟥🟨",
        "🟨🟥🟨🟥",
        "http://localhost/daily",
    ]
    assert f"Par is {par}" in page.text("[data-margin]")
    assert ann.get("/daily").text("#share-text") == page.text("#share-text")


def test_other_scores_appear_after_five_players_have_sunk_the_fleet(app):
    begin(Visitor(app)).press("Yes, resign")
    pages = [win(app, begin(Visitor(app)), misses) for misses in (30, 0, 25, 26, 24)]
    assert "after five" in pages[3].text("#others")
    others = pages[4].visitor.get("/daily")
    assert others.text("#others p").endswith("42 shots or fewer. You beat 3 players.")
    assert others.text(".histogram .yours .unseen") == "40 to 44 shots: 3 players. You are here."
    assert "17" not in others.text("#others")


def test_yesterdays_unfinished_game_is_offered_first_and_keeps_the_streak(app, ann, clock):
    first = win(app, begin(ann))
    clock.advance(days=1)
    begin(ann)
    left_open = ann.get("/daily")
    clock.set("2030-03-03T00:01:00")
    page = ann.get("/daily")
    assert day_and_streak(ann) == ("2030-03-03", 1)
    assert page.text("main .primary") == "Finish yesterday's game"
    assert page.follow("#yesterday").url == left_open.press("Resume").url
    second = win(app, page.follow("#yesterday"))
    assert "2030-03-02" in second.text("#share-text")
    assert ann.get("/history").finished() == ["Won", "Won"]
    begin(ann).press("Yes, resign")
    assert (day_and_streak(ann)[1], ann.get("/daily").text("#best-streak")) == (0, "2 days")
    made = [end.reload().one("[data-streak]")["data-streak"] for end in (first, second)]
    assert made == ["1", "2"]
    days = ann.get("/daily").all("#days a")
    assert [day.b.text for day in days] == ["17", "17", "✕"]


def test_history_says_why_a_late_win_is_not_a_record(app, ann, clock):
    game = begin(ann)
    clock.advance(days=3)
    win(app, game)
    assert "after the fleet became public" in ann.get("/history").finished()[0]


def test_a_past_fleet_can_be_practised_and_counts_for_nothing(app, ann, bob, clock):
    real = begin(bob)
    clock.set("2030-03-02T11:00:00")
    assert ann.get("/daily").all("#days [value='2030-03-01']") == []
    for day in ("2030-03-01", "2030-03-09", "2020-01-01", "soon"):
        assert ann.get("/daily").press("#days button", day=day).code == 422
    clock.set("2030-03-02T12:00:00")
    practice = ann.get("/daily").press("#days [value='2030-03-01']")
    assert fleet_cells(app, practice) == fleet_cells(app, real)
    for player, game in ((ann, practice), (bob, real)):
        assert player.get("/daily").press("#days button", day="2030-03-01").url == game.url
    assert win(app, practice).all("#share-text") == []
    history = ann.get("/history")
    assert (history.all("#records"), history.finished()) == ([], ["Won Practice does not count."])
    assert (day_and_streak(ann)[1], len(sql(app, "SELECT * FROM attempts"))) == (0, 1)
