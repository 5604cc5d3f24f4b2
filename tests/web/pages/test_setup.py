import pytest

from tests.helpers.site import IN_ROWS, IN_ROWS_CELLS, TINY, fleet_cells, sql


def test_ships_are_placed_by_hand_or_at_random_in_any_mix(ann):
    game = ann.start({"ships-0-start": "b 2", "ships-0-direction": "down"})
    ships = game.cells("fleet", "ship")
    assert len(ships) == 17
    assert {"B2", "C2", "D2", "E2", "F2"} <= set(ships)


@pytest.mark.parametrize(
    ("changes", "field", "message"),
    [
        ({"ships-2-start": "C4"}, "ships-2-start", "Cruiser overlaps Carrier at C4."),
        ({"ships-2-start": "D1", "no_touch": "y"}, "ships-2-start", "Cruiser touches Carrier"),
        ({"ships-1-start": "A9"}, "ships-1-start", "Battleship runs off the board"),
        ({"ships-1-start": "what"}, "ships-1-start", "That is not a square"),
        ({"width": "27"}, "width", "Width must be a number from 1 to 26."),
        ({"height": "9" * 400}, "height", "Height must be a number from 1 to 26."),
        ({"ships-3-size": "11"}, "ships-3-size", "from 1 to 10"),
        ({"ships-3-title": "cruiser"}, "ships-3-title", "Two ships are named"),
        ({"player": "x" * 25, "mode": "friend"}, "player", "at most 24 characters"),
    ],
)
def test_a_mistake_is_shown_beside_its_field_and_keeps_what_was_entered(
    ann, changes, field, message
):
    changes = {"ships-0-start": "C1", "level": "hard"} | changes
    page = ann.start(changes)
    assert page.code == 422
    assert message in page.text(f"#{field}-error")
    assert message in page.text(".launch .error")
    assert page.form("[name=start]")[1].items() >= changes.items()


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"width": "4", "height": "4"}, "Carrier is 5 squares long"),
        (TINY | {"ships-4-omit": "y"}, "from 1 to 26 ships"),
        (
            {
                f"ships-{n}-{part}": x
                for n in range(27)
                for part, x in (("title", f"s{n}"), ("size", "1"))
            },
            "from 1 to 26 ships",
        ),
    ],
)
def test_a_fleet_that_cannot_be_played_is_refused_with_the_reason(ann, changes, message):
    assert message in ann.start(changes).text(".launch")


def fleet(page):
    return page.cells("fleet", "ship")


@pytest.mark.parametrize("url", ["/new", "/new?preset=russian", "/new?mode=friend"])
def test_the_form_opens_on_a_placed_fleet_and_that_fleet_is_played(ann, url):
    page = ann.get(url)
    assert len(fleet(page)) in (17, 20)
    assert fleet(page.press("[name=preview]")) == fleet(page) == fleet(page.press("[name=start]"))


def test_a_guest_plays_the_fleet_that_the_invitation_shows(ann, bob):
    host = ann.start(mode="friend")
    page = bob.get(host.one("#invite")["href"])
    assert len(fleet(page)) == 17
    assert fleet(host) != fleet(page) == fleet(page.press("[name=start]"))


def test_shuffle_moves_the_players_ships_too(ann):
    shuffled = ann.get("/new").press("[name=preview]", IN_ROWS).press("Shuffle")
    assert IN_ROWS_CELLS != fleet(shuffled) == fleet(shuffled.press("[name=start]"))


def test_only_the_ship_in_the_way_of_a_typed_ship_gives_way(ann):
    random = {f"ships-{row}-random": f"{letter}1 across" for row, letter in enumerate("ABCDE")}
    page = ann.get("/new").press("[name=preview]", random | {"ships-4-start": "A5"})
    fields = page.form("[name=start]")[1]
    moved = [name for name in random if fields[name] != random[name]]
    assert (moved, len(fleet(page))) == (["ships-0-random", "ships-4-random"], 17)
    assert page.text(".launch .error") == ""


def test_a_ship_typed_onto_the_players_own_ship_is_the_mistake(ann):
    page = ann.get("/new").press("[name=preview]", {"ships-4-start": "A1"})
    refused = page.press("[name=start]", {"ships-0-start": "A2"})
    assert refused.text(".typed[open] #ships-0-start-error") == "Carrier overlaps Destroyer at A2."
    assert (refused.press("[name=start]").code, len(fleet(refused))) == (422, 17)


@pytest.mark.parametrize("preset", ["classic", "salvo"])
def test_a_preset_with_the_same_ships_moves_none(ann, preset):
    page = ann.get("/new").press("[name=preview]", {"ships-0-start": "A1"})
    assert fleet(page.press(f"[value={preset}]")) == fleet(page)


@pytest.mark.parametrize(
    ("button", "changes", "starts"),
    [
        ("[value=quick]", {}, ["C1", "D1", "E1"]),
        ("[value=russian]", {}, ["B1", "", "D1", "", "", "", "", "", "", ""]),
        ("[name=preview]", {"height": "4"}, ["A1", "B1", "C1", "D1", ""]),
        ("[name=preview]", {"no_touch": "y"}, ["A1", "", "C1", "", "E1"]),
        ("[name=preview]", {"ships-1-omit": "y"}, ["A1", "B1", "C1", "D1", "E1"]),
    ],
)
def test_other_rules_keep_each_ship_that_still_fits(ann, button, changes, starts):
    page = ann.get("/new").press("[name=preview]", IN_ROWS).press(button, changes)
    fields = page.form("[name=start]")[1]
    assert [fields[f"ships-{row}-start"] for row in range(len(starts))] == starts
    assert ("no longer fitted" in page.text(".tip")) == ("" in starts)
    assert fleet(page) == fleet(page.press("[name=start]"))


def test_the_players_ships_give_way_if_new_rules_leave_no_room_around_them(ann):
    page = ann.get("/new?preset=quick").press("[name=preview]", {"ships-2-start": "A2"})
    game = page.press("[name=start]", {"width": "4", "height": "2"})
    assert len(fleet(game)) == 8


def test_start_straight_after_a_change_of_size_places_the_fleet_afresh(ann):
    assert len(fleet(ann.start(width="5", height="5"))) == 17


def test_a_random_place_is_not_remembered_and_an_emptied_start_is_random(ann):
    assert fleet(ann.start()) != fleet(ann.start())
    ann.start(IN_ROWS)
    assert fleet(ann.start()) == IN_ROWS_CELLS != fleet(ann.start(dict.fromkeys(IN_ROWS, "")))


def test_a_solo_game_hides_a_fleet_that_no_form_showed(app, ann):
    page = ann.get("/new")
    solo = page.press("[name=preview]", mode="solo")
    assert fleet(solo.press("[name=preview]", mode="computer")) == fleet(page)
    assert set(fleet_cells(app, solo.press("[name=start]"))) != set(fleet(page))


def test_a_player_with_no_room_for_the_other_ships_is_told_what_to_do(ann):
    boxed = {
        "width": "7",
        "height": "7",
        "no_touch": "y",
        "ships-4-start": "B5",
        "ships-3-start": "F2",
        "ships-2-start": "D1",
    }
    page = ann.get("/new").press("[name=preview]", boxed)
    assert "press Shuffle" in page.text(".launch")
    assert len(page.press("Shuffle").cells("fleet", "ship")) == 17


def test_presets_subsets_and_custom_fleets(ann):
    assert len(ann.start(url="/new?preset=russian").cells("fleet", "ship")) == 20
    page = ann.get("/new").press("[value=quick]").press("Add a ship", {"ships-0-omit": "y"})
    game = page.press("[name=start]", {"ships-3-title": "<i>Tug</i>", "ships-3-size": "1"})
    assert len(game.all("#target td")) == 36
    assert [name.text for name in game.all(".enemy .roster bdi")] == [
        "Submarine",
        "Destroyer",
        "<i>Tug</i>",
    ]


def test_a_ships_name_stays_text_on_the_grid(ann):
    game = ann.start(TINY | {"ships-4-title": '"><img src=x>', "ships-4-start": "A1"})
    assert game.one("#fleet [data-cell=A1]")["aria-label"] == 'A1, ship, "><img src=x>'
    assert not game.all("img:not(.face)")


def test_the_last_setup_is_remembered(ann):
    ann.start(IN_ROWS, width="12", turn="again", level="easy")
    fields = ann.get("/new").form("[name=start]")[1]
    assert fields.items() >= (IN_ROWS | {"width": "12", "turn": "again", "level": "easy"}).items()


@pytest.mark.parametrize(
    ("missing", "message"),
    [
        ("width", "Width must be a number"),
        ("height", "Height must be a number"),
        ("ships-2-size", "Cruiser: Size must be a number"),
        ("ships-", "A fleet needs from 1 to 26 ships"),
    ],
)
def test_a_partial_form_is_told_what_is_missing_and_starts_nothing(app, ann, missing, message):
    url, fields = ann.get("/new").form("[name=start]")
    page = ann.post(url, {name: fields[name] for name in fields if not name.startswith(missing)})
    assert page.code == 422
    assert message in page.text(".launch .error")
    assert sql(app, "SELECT * FROM games") == []


def test_a_hidden_part_of_the_form_never_has_an_error(ann):
    ann.start(IN_ROWS)
    solo = {"mode": "solo", "width": "7", "height": "7", "player": "x" * 30}
    preview = ann.get("/new").press("[name=preview]", solo)
    assert (preview.text(".launch .error"), preview.cells("fleet", "ship")) == ("", [])
    assert len(preview.press("[name=start]").all("#target td")) == 49


def test_each_level_and_preset_says_what_it_is(ann):
    options = ann.get("/new").all("[name=level] + span, [name=preset]")
    assert [len(option.text.split()) > 3 for option in options] == [True] * 8
