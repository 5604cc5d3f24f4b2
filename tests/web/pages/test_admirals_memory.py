import pytest

from tests.helpers.site import IN_ROWS, sql
from webapp.play.modes import MODES
from webapp.storage.games.records import parse_match

SHIFTED = {name: start[0] + "3" for name, start in IN_ROWS.items()}


def start(visitor, fleet=IN_ROWS):
    return visitor.start(fleet, url="/new?preset=classic", level="admiral")


def resigned(visitor, fleet=IN_ROWS):
    return start(visitor, fleet).fire("A1").press("Yes, resign")


def match_of(page):
    statement = "SELECT CAST(record AS BLOB) FROM games WHERE id = ?"
    return parse_match(sql(page.visitor.app, statement, page.url.split("/")[-1])[0][0], MODES)


def fleets_seen(page):
    return match_of(page).seats[1].fleets_seen


def test_the_admiral_says_when_a_fleet_is_used_again_and_again(ann):
    page, said = start(ann), []
    for _ in range(4):
        over = page.fire("A1").press("Yes, resign")
        said.append(over.text("[data-noticed]"))
        page = over.press("[value=same]")
    assert said[0] == ""
    assert "You used this same fleet in 4 of 4 games." in said[3]
    assert len(fleets_seen(page)) == 4


@pytest.mark.parametrize("button", ["Yes, forget me", "Yes, delete it"])
def test_history_shows_where_you_hide_until_it_is_forgotten(ann, button):
    resigned(ann)
    over = resigned(ann)
    resigned(ann, SHIFTED), resigned(ann, SHIFTED)
    assert not ann.get("/history").all("#hiding-places")  # Four games say too little.
    resigned(ann)
    page = ann.get("/history")
    shares = {cell["data-cell"]: cell.text for cell in page.all("#hiding-places td")}
    assert [shares[cell] for cell in ("A1", "A3", "A7", "J10")] == ["60", "100", "40", "0"]
    assert over.all("[data-noticed]")
    after = page.press(button)
    assert (after.all("#hiding-places"), over.reload().all("[data-noticed]")) == ([], [])
    assert len(after.finished()) == (5 if "forget" in button else 0)
    assert fleets_seen(start(ann)) == ()
    resigned(ann)
    assert len(fleets_seen(start(ann))) == 1


def test_a_damaged_game_is_left_out_and_a_damaged_belief_breaks_only_its_own_game(app, ann):
    first, second = resigned(ann), resigned(ann)
    game = start(ann)
    sql(app, "UPDATE games SET record = '{' WHERE id = ?", first.url.split("/")[-1])
    assert fleets_seen(start(ann)) == (match_of(second).game.layout(0),)
    off_the_board = "json_set(record, '$.seats[1].fleets_seen[0][0][0]', 'Z9')"
    sql(app, f"UPDATE games SET record = {off_the_board} WHERE id = ?", game.url.split("/")[-1])
    assert game.reload().code == 410


def test_only_the_admirals_description_says_that_it_learns(ann):
    levels = [option.parent.text for option in ann.get("/new").soup.select("[name=level]")]
    assert ["learn" in words for words in levels] == [False, False, False, True]


@pytest.mark.parametrize("button", ["Yes, forget me", "Yes, delete it"])
def test_forgetting_reaches_the_games_in_progress(app, ann, bob, button):
    def open_rematch(visitor):
        over = visitor.start(IN_ROWS, level="admiral").press("Yes, resign")
        return over.press("Rematch, same fleet").press("Yes, resign").press("Rematch, same fleet")

    forgotten, remembered, other = open_rematch(ann), open_rematch(bob), ann.start(level="hard")
    ann.get("/history").press(button)
    fleets = "SELECT json_array_length(record, '$.seats[1].fleets_seen') FROM games WHERE id = ?"
    assert sql(app, fleets, forgotten.url.rpartition("/")[2]) == [(0,)]
    assert other.fire("A1").code == 200
    shots = [f"J{column}" for column in range(1, 11)]
    misses = [
        len(game.reload().fire_all(shots).cells("fleet", "miss"))
        for game in (forgotten, remembered)
    ]
    assert misses[0] > misses[1] == 0
