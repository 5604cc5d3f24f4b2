import pytest

from tests.helpers.site import IN_ROWS, sql
from webapp.play.modes import MODES
from webapp.storage.games.records import parse_match

SHIFTED = {name: start[0] + "3" for name, start in IN_ROWS.items()}


def start(visitor, fleet=IN_ROWS, level="admiral", **more):
    return visitor.start(
        fleet, url="/new?preset=classic", level=level, **{"mode": "computer"} | more
    )


def resigned(visitor, *arguments, **more):
    return start(visitor, *arguments, **more).fire("A1").press("Yes, resign")


def match_of(page):
    statement = "SELECT CAST(record AS BLOB) FROM games WHERE id = ?"
    return parse_match(sql(page.visitor.app, statement, page.url.split("/")[-1])[0][0], MODES)


def fleets_seen(page):
    return match_of(page).seats[1].fleets_seen


def shots_needed(page):
    return MODES["computer"].shots_still_needed(match_of(page), 1)


def test_a_fleet_that_is_used_again_and_again_is_soon_found_and_the_admiral_says_so(ann):
    page = start(ann)
    needed, said = [], []
    for _ in range(4):
        needed.append(shots_needed(page))
        over = page.fire("A1").press("Yes, resign")
        said.append(over.text("[data-noticed]"))
        page = over.press("[value=same]")
    assert needed[0] > 22 >= needed[3]
    assert said[0] == ""
    assert "You used this same fleet in 4 of 4 games." in said[3]


def test_it_is_told_nothing_of_the_present_fleet(ann):
    resigned(ann)
    same, other = match_of(start(ann)), match_of(start(ann, SHIFTED))
    assert same.seats[1] == other.seats[1]
    assert same.seats[1].expects_a_person


def test_it_remembers_only_this_players_finished_games_against_the_computer_under_these_rules(
    ann, bob
):
    resigned(bob)
    start(ann).fire("A1")
    resigned(ann, turn="again")
    ann.start(url="/new?preset=classic", mode="solo").fire("A1").press("Yes, resign")
    assert fleets_seen(start(ann)) == ()
    counted = [resigned(ann, SHIFTED, "easy"), resigned(ann, IN_ROWS | {"ships-0-title": "Ark"})]
    assert fleets_seen(start(ann)) == tuple(match_of(page).game.layout(0) for page in counted)


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_the_other_levels_never_learn(ann, level):
    resigned(ann)
    over = resigned(ann, level=level)
    assert (fleets_seen(over), over.all("[data-noticed]")) == ((), [])


def test_its_belief_is_fixed_when_the_game_begins(ann):
    resigned(ann)
    game = start(ann)
    resigned(ann, SHIFTED)
    ann.get("/history").press("Yes, forget me")
    assert len(fleets_seen(game.fire("A1"))) == 1
    assert not game.press("Yes, resign").all("[data-noticed]")  # It does not quote what it forgot.


def test_it_hides_where_this_player_hunts_last(ann):
    top = [f"{row}{col}" for row in "ABC" for col in range(1, 11)]
    page = start(ann, level="easy")
    fleet = {cell for ship in match_of(page).game.layout(1) for cell in ship.cells}
    page.fire_all([c for c in top if ("ABC".index(c[0]), int(c[1:]) - 1) not in fleet]).press(
        "Yes, resign"
    )
    short = [ship for _ in range(6) for ship in match_of(start(ann)).game.layout(1)[2:]]
    assert min(ship.start.row for ship in short) > 2


@pytest.mark.parametrize("button", ["Yes, forget me", "Yes, delete it"])
def test_history_shows_where_you_hide_until_it_is_forgotten(ann, button):
    resigned(ann)
    over = resigned(ann)
    resigned(ann, SHIFTED)
    page = ann.get("/history")
    shares = {cell["data-cell"]: cell.text for cell in page.all("#hiding-places td")}
    assert [shares[cell] for cell in ("A1", "A3", "A7", "J10")] == ["67", "100", "33", "0"]
    assert over.all("[data-noticed]")
    after = page.press(button)
    assert (after.all("#hiding-places"), over.reload().all("[data-noticed]")) == ([], [])
    assert len(after.rows("#finished")) == (3 if "forget" in button else 0)
    assert fleets_seen(start(ann)) == ()
    resigned(ann)
    assert len(fleets_seen(start(ann))) == 1


def test_a_damaged_game_is_left_out_and_a_damaged_belief_spoils_only_its_game(app, ann):
    first, second = resigned(ann), resigned(ann)
    game = start(ann)
    sql(app, "UPDATE games SET record = '{' WHERE id = ?", first.url.split("/")[-1])
    assert fleets_seen(start(ann)) == (match_of(second).game.layout(0),)
    off_the_board = "json_set(record, '$.seats[1].fleets_seen[0][0][0]', 'Z9')"
    sql(app, f"UPDATE games SET record = {off_the_board} WHERE id = ?", game.url.split("/")[-1])
    assert game.reload().code == 410


def test_only_the_admirals_description_says_that_it_learns(ann):
    levels = [option.parent.text for option in ann.get("/new").all("[name=level]")]
    assert ["Learns" in words for words in levels] == [False, False, False, True]
