from tests.helpers.site import TINY, Visitor, fleet_cells, sql, win
from webapp.storage.upkeep.purging import purge
from webapp.storage.values import DAY


def challenge(game):
    own = game.press("[name=challenge]")
    return own, own.one("a#challenge")["href"]


def test_a_friend_hunts_the_same_fleet_once_and_each_sees_both_scores(app, ann, bob, clock):
    game = win(app, ann.start(mode="solo"), misses=2)
    own, link = challenge(game)
    before = sql(app, "SELECT * FROM players"), sql(app, "SELECT * FROM attempts")
    invited = bob.get(link)
    assert (sql(app, "SELECT * FROM players"), sql(app, "SELECT * FROM attempts")) == before
    attempt = invited.press("[name=start]", player="<b>Bob")
    assert fleet_cells(app, attempt) == fleet_cells(app, game)
    assert (attempt.all(".ship"), "Hint" in attempt.text()) == ([], False)
    assert bob.get(link).press("[name=start]").url == attempt.url
    assert own.reload().rows("#scores")[1] == ["<b>Bob", "Under way"]
    assert win(app, attempt).text("[data-scores]") == "Your friend: 19 shots."
    Visitor(app).get(link).press("[name=start]").press("Yes, resign")
    assert own.reload().rows("#scores") == [
        ["You", "19 shots"],
        ["<b>Bob", "17 shots"],
        ["A friend", "Resigned after 0 shots"],
    ]
    history = bob.get("/history")
    assert (history.all("#records"), history.finished()[0]) == (
        [],
        "Won Someone already knew this fleet.",
    )
    history.press("Yes, delete it")
    purge(app.session_interface.database, clock() + 60 * DAY)
    assert invited.press("[name=start]").text("main form") == "Your one attempt: 17 shots."
    assert own.reload().rows("#scores")[1] == ["A friend", "17 shots"]


def test_a_challenge_has_the_games_rules_and_reveals_the_computers_fleet_at_the_end(ann, bob):
    game = ann.start(url="/new?preset=russian").press("Hint").press("Yes, resign")
    attempt = bob.get(challenge(game)[1]).press("[name=start]")
    assert "may not touch" in attempt.text(".rules-line")
    over = attempt.press("Yes, resign")
    assert over.cells("target", "ship") == game.cells("target", "ship")
    assert over.text("[data-scores]").endswith("0 shots, not sunk, with a hint.")


def test_ending_the_link_or_deleting_history_keeps_the_attempts(app, ann, bob):
    game = win(app, ann.start(TINY, mode="solo"))
    own, link = challenge(game)
    attempt = bob.get(link).press("[name=start]")
    own.press("Yes, end it")
    ended = Visitor(app).get(link)
    assert (ended.code, "has ended it" in ended.text()) == (404, True)
    _, again = challenge(game.reload())
    assert again != link
    assert bob.get(again).press("[name=start]").url == attempt.url
    ann.get("/history").press("Yes, delete it")
    assert bob.get(again).code == 404
    assert win(app, attempt).text("[data-scores]").endswith("Your friend: 2 shots.")


def test_the_challenger_gets_no_attempt_and_a_long_name_is_refused(ann, bob):
    own, link = challenge(ann.start(TINY).press("Yes, resign"))
    assert ann.get(link).url == own.url
    refused = bob.get(link).press("[name=start]", player="B" * 25)
    assert (refused.code, refused.one("#player")["value"]) == (422, "B" * 25)


def test_an_unfinished_game_or_a_game_between_two_people_gives_no_challenge(ann, bob):
    invitation = ann.start(TINY, mode="friend").one("#invite")["href"]
    over = bob.get(invitation).press("[name=start]").press("Yes, resign")
    assert over.all("[name=challenge]") == []
    _, fields = over.form("Rematch")
    for game in (over, bob.start()):
        assert bob.post(f"{game.url}/challenge", fields).code == 409
