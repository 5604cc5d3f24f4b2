import pytest

from tests.helpers.site import IN_ROWS, IN_ROWS_CELLS, TINY, win
from webapp.play.modes import MODES
from webapp.play.modes.computer import AgainstComputer
from webapp.rules.messages import Message
from webapp.web.display.wording import MODE_NAMES


def play_to_the_end(page):
    while page.status == "your-turn":
        page = page.press("#target button")
    return page


@pytest.mark.parametrize("level", ["easy", "medium", "hard", "admiral"])
def test_a_whole_game_ends_and_reveals_the_enemy_fleet(ann, level):
    end = play_to_the_end(ann.start(url="/new?preset=quick", level=level, turn="again"))
    loser = "target" if end.status == "won" else "fleet"
    assert len(end.cells(loser, "sunk")) == len(end.cells("target", "ship", "hit", "sunk")) == 8
    assert end.text("h1") == ("You won!" if end.status == "won" else "You lost")
    assert not end.all("#target button")


def test_the_page_tells_both_last_shots_in_words_and_on_the_grids(ann):
    page = ann.start().fire("b7")
    ours, theirs = page.one("#target .latest"), page.one("#fleet .latest")
    assert page.text(".log").replace("!", ".") == (
        f"You: B7 {ours['data-state']}. Computer: {theirs['data-cell']} {theirs['data-state']}."
    )
    assert "1 shot" in page.text(".game-head")


def test_a_solo_game_counts_moves_and_nobody_fires_back(ann):
    page = ann.hunt("aa. ... ..b").fire_all(["C3", "B2", "A1"])
    assert not page.all("#fleet")
    assert page.text(".roster .sunk bdi") == "Ship b"
    assert page.one("[data-cell=A1]")["aria-label"] == "A1, hit, latest shot"
    assert page.fire("A2").text("[data-margin]") == "You sank every ship in 4 shots."


def test_the_player_does_not_place_the_fleet_of_a_solo_game(ann):
    end = ann.start(IN_ROWS, mode="solo").press("Yes, resign")
    assert end.cells("target", "ship") != IN_ROWS_CELLS


def test_a_sunk_ship_is_outlined_only_once_its_place_is_proven(ann):
    page = ann.hunt("..... .aab. ...b. ...b. .....").fire_all(["B2", "B4", "B3"])
    assert (page.all("#target svg"), page.cells("target", "sunk")) == ([], ["B3"])
    page = page.fire("C4").fire("B5").fire("B1").fire("A4").fire("A2").fire("C2")
    assert page.cells("target", "sunk") == ["B2", "B3"]


def test_under_no_touch_the_water_around_a_wreck_is_shown_and_costs_no_turn(ann):
    page = ann.start(url="/new?preset=russian", mode="solo")
    while not (water := page.cells("target", "water")):
        page = page.press("#target button")
    refused = page.fire(water[0])
    assert "is water" in refused.text("[data-notice]")
    assert refused.text(".tally") == page.text(".tally")


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ("A1", "already been fired at"),
        ("K1", "off the board"),
        ("A0", "off the board"),
        ("<b>", "not a square"),
        ("", "not a square"),
    ],
)
def test_a_bad_cell_gets_a_clear_message_and_costs_no_turn(ann, cell, message):
    before = ann.start().fire("A1")
    page = before.fire(cell)
    assert page.code == 422
    assert message in page.text("[data-notice]")
    assert page.all(".board") == before.all(".board")


def test_resigning_then_a_rematch_with_the_same_fleet_or_a_new_one(ann):
    game = ann.start(IN_ROWS)
    end = game.press("Yes, resign")
    assert (end.status, len(end.cells("target", "ship"))) == ("lost", 17)
    same, new = end.press("Rematch, same fleet"), end.press("Rematch")
    assert same.cells("fleet", "ship") == game.cells("fleet", "ship") != new.cells("fleet", "ship")
    assert same.press("Yes, resign").cells("target", "ship") != end.cells("target", "ship")


def test_a_hint_shows_the_chances_for_one_move_and_marks_the_game(ann):
    page = ann.start(TINY, mode="solo")
    assert not ann.get(page.url + "?hint=1").all(".suggested")
    page = page.press("Hint")
    assert page.text("#target td") == "17 25 17 25 33 25 17 25 17"
    assert page.one(".suggested")["data-cell"] == "B2"
    page = page.fire("A1")
    assert not page.all(".suggested")
    assert "with hints" in page.text(".game-head")


def test_a_new_mode_needs_only_a_class_a_line_in_the_table_and_its_words(app, ann, monkeypatch):
    class Blind(AgainstComputer):
        code = "blind"

        def can_hint(self, _match):
            return False

    monkeypatch.setitem(MODES, "blind", Blind())
    monkeypatch.setitem(MODE_NAMES, "blind", Message("Blind"))
    page = ann.get("/new?mode=blind").press("[name=start]")
    assert "Blind" in page.text(".game-head") + ann.get("/").text(".games")
    assert not page.all("[action$=hint]")
    assert win(app, page).press("Rematch").status == "your-turn"
    assert ann.get("/history").records()[0].startswith("Blind You won 1 of")


def test_a_finished_game_shows_no_hint_and_its_fleet_file_is_the_players_own(ann):
    game = ann.start()
    end = game.press("Hint").press("Yes, resign")
    assert "Hint: try" not in end.text()
    own = ann.start(IN_ROWS).press("Yes, resign").follow("a[download]").response.text
    assert [row.count(".") for row in own.splitlines()[2:]] == [5, 6, 7, 7, 8] + [10] * 5
