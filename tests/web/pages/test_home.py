import re

from tests.helpers.site import sql


def test_the_health_check_sets_no_cookie_and_needs_the_database(app, ann):
    response = ann.client.get("/healthz")
    assert (response.status_code, "Set-Cookie" in response.headers) == (200, False)
    sql(app, "DROP TABLE games")
    assert ann.get("/healthz").code == 503


def test_the_home_page_starts_a_classic_game_in_one_click(ann):
    game = ann.get("/").press("[name=start]")
    assert game.status == "your-turn"
    assert (len(game.all("#target button")), len(game.cells("fleet", "ship"))) == (100, 17)
    assert "Medium" in game.text(".game-head")


def test_the_home_page_uses_the_last_level_and_lists_games_to_resume_or_discard(ann):
    first = ann.start(level="hard")
    second = ann.get("/").press("[name=start]")
    assert "Hard" in second.text(".game-head")
    home = ann.get("/")
    assert [link["href"] for link in home.all(".games a")] == [second.url, first.url]
    assert [link["href"] for link in home.press("Yes, discard it").all(".games a")] == [first.url]
    assert second.reload().code == 404


def test_home_lists_the_games_that_wait_for_you_first_with_opponent_and_age(app, ann, bob):
    older = ann.start(level="hard")
    sql(app, "UPDATE games SET updated = updated - 7300")
    host = ann.start(mode="friend")
    bob.get(host.one("#invite")["href"]).press("[name=start]", player="Bo")
    host.reload().fire("A1")
    home = ann.get("/")
    assert [link["href"] for link in home.all(".games a")] == [older.url, host.url]
    assert "Against the computer (Hard) Your turn · 2 hours ago" in home.text(".games")
    assert re.search(r"Against Bo Waiting · \d+ seconds? ago", home.text(".games"))


def test_home_has_three_large_choices_and_the_rest_is_one_click_away(ann):
    home = ann.get("/")
    assert [name.text for name in home.all(".choice b")] == [
        "Play",
        "Today's daily",
        "Play a friend",
    ]
    assert home.text("[href='/validate']") == "Check a game file"
    assert home.all(".more [href='/adviser']")
