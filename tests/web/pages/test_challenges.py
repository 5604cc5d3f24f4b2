import pytest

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
    assert invited.press("[name=start]").url == bob.get(link).url == attempt.url
    assert own.reload().rows("#scores")[1] == ["<b>Bob", "Still playing", ""]
    assert (
        win(app, attempt).text("[data-margin]") == "You needed 17 shots, and your friend needed 19."
    )
    Visitor(app).get(link).press("[name=start]").press("Yes, resign")
    assert own.reload().rows("#scores") == [
        ["You", "19 shots", ""],
        ["<b>Bob", "17 shots", "<b>Bob beat you."],
        ["A friend", "Did not sink the fleet", "You beat your friend."],
    ]
    history = bob.get("/history")
    assert (history.all("#records"), history.finished()[0]) == (
        [],
        "Won You beat your friend.",
    )
    history.press("Yes, delete it")
    purge(app.session_interface.database, clock() + 60 * DAY)
    assert invited.press("[name=start]").rows("#scores")[0] == ["You", "17 shots"]
    assert own.reload().rows("#scores")[1][:2] == ["A friend", "17 shots"]


def test_a_challenge_has_the_games_rules_and_reveals_the_computers_fleet_at_the_end(ann, bob):
    game = ann.start(url="/new?preset=russian").press("Hint").press("Yes, resign")
    attempt = bob.get(challenge(game)[1]).press("[name=start]")
    assert "may not touch" in attempt.text(".rules-line")
    over = attempt.press("Yes, resign")
    assert over.cells("target", "ship") == game.cells("target", "ship")
    assert over.text("[data-margin]") == "Neither of you sank the fleet. Your friend used hints."


def test_ending_the_link_or_deleting_history_keeps_the_attempts(app, ann, bob):
    game = win(app, ann.start(TINY, mode="solo"))
    own, link = challenge(game)
    attempt = bob.get(link).press("[name=start]")
    own.press("Yes, end it")
    ended = Visitor(app).get(link)
    assert (ended.code, "has ended it" in ended.text()) == (404, True)
    _, again = challenge(game.reload())
    assert again != link
    assert bob.get(again).url == bob.get(link).url == attempt.url
    ann.get("/history").press("Yes, delete it")
    assert bob.get(again).code == 404
    assert win(app, attempt).text("[data-margin]").endswith("your friend needed 2.")
    assert bob.get(link).url == attempt.url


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


def result(page):
    return page.one("[data-challenge-result]")["data-challenge-result"]


@pytest.mark.parametrize(
    ("misses", "friends", "makers", "label"),
    [(15, "lost", "won", "Lost"), (6, "drawn", "drawn", "Draw"), (5, "won", "lost", "Won")],
)
def test_both_sides_are_told_who_won(app, ann, bob, misses, friends, makers, label):
    game = win(app, ann.start(mode="solo"), misses=6)
    attempt = bob.get(challenge(game)[1]).press("[name=start]", player="Bob")
    assert ann.get("/").all("#news") == []
    ending = win(app, attempt, misses)
    assert (result(ending), ending.text("h1") == "You won!") == (friends, friends == "won")
    assert (result(bob.get("/history")), bob.get("/history").text(".result")) == (friends, label)
    home = ann.get("/")
    assert result(home) == result(ann.get("/history")) == result(home.follow("#news a")) == makers
    assert ann.get("/").all("#news") == []
    assert result(game.reload()) == makers


def test_whoever_knows_a_fleet_gets_its_scores_and_no_attempt(app, ann, bob):
    cat, reader = Visitor(app), Visitor(app)
    game = win(app, ann.start(), misses=6)
    _, link = challenge(game)
    cat.get(link).press("[name=start]").press("Yes, resign")
    reader.get(game.follow("#review").press("#sharing form button").one("#share")["href"])
    _, passed_on = challenge(win(app, bob.get(link).press("[name=start]"), misses=15))
    _, fields = Visitor(app).get(passed_on).form("[name=start]")
    for player in (ann, cat, reader):
        token = player.get("/").one("main [name=csrf_token]")["value"]
        for page in (player.get(passed_on), player.post(passed_on, fields | {"csrf_token": token})):
            assert page.rows("#scores")[-1] == ["Your friend", "32 shots"]
            assert page.all("[name=start]") == []
    assert len(sql(app, "SELECT * FROM attempts")) == 2
    assert result(ann.get(passed_on)) == "won"


def test_a_daily_fleet_is_no_challenge_for_a_player_who_had_it(app, ann, bob, clock):
    won, unfinished = (each.get("/daily").press("[name=start]") for each in (ann, bob))
    win(app, won)
    clock.advance(days=2)
    assert bob.get(challenge(won.reload())[1]).url == unfinished.url


def test_challenge_back_gives_a_new_fleet_that_the_maker_can_try(app, ann, bob):
    game = win(app, ann.start(mode="solo"))
    fresh = win(app, bob.get(challenge(game)[1]).press("[name=start]")).press("Challenge back")
    assert fleet_cells(app, fresh) != fleet_cells(app, game)
    assert ann.get(challenge(win(app, fresh))[1]).press("[name=start]").status == "your-turn"


def test_deleting_history_gives_no_attempt_at_a_known_fleet(app, ann, bob):
    _, link = challenge(win(app, ann.start(mode="solo"), misses=6))
    _, link_back = challenge(win(app, bob.get(link).press("[name=start]")))
    ann.get("/history").press("Yes, delete it")
    assert ann.get(link_back).text("h1") == "You already know this fleet"


def test_after_linking_a_player_is_not_their_own_rival(app, ann, bob):
    own, link = challenge(win(app, ann.start(mode="solo"), misses=6))
    attempt = bob.get(link).press("[name=start]")
    bob.get(ann.get("/devices").press("[name=link]").one("#device-link")["href"]).press(
        "[name=start]"
    )
    win(app, attempt)
    assert own.reload().rows("#scores") == [["You", "23 shots", ""]]
