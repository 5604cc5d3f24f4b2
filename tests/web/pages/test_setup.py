import pytest

from tests.helpers.site import IN_ROWS, TINY, sql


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
        ({"width": "4", "height": "4"}, "Carrier is 5 cells long"),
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


def test_preview_shuffle_fill_and_clear_work_without_javascript(ann):
    page = ann.get("/new").press("Preview", {"ships-4-start": "J9"})
    assert page.cells("fleet", "ship") == ["J9", "J10"]
    filled = page.press("Fill in")
    assert len(filled.cells("fleet", "ship")) == 17
    assert filled.one("#ships-4-start")["value"] == "J9"
    shuffled = filled.press("Shuffle")
    assert shuffled.cells("fleet", "ship") == shuffled.press("[name=start]").cells("fleet", "ship")
    assert shuffled.press("Clear").cells("fleet", "ship") == []


def test_a_player_with_no_room_for_the_other_ships_is_told_what_to_do(ann):
    boxed = {
        "width": "7",
        "height": "7",
        "no_touch": "y",
        "ships-4-start": "B5",
        "ships-3-start": "F2",
        "ships-2-start": "D1",
    }
    page = ann.get("/new").press("Preview", boxed)
    assert "Shuffle or Clear" in page.text(".launch")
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
    ann.get("/new").press("Shuffle").press("[name=start]")
    solo = {"mode": "solo", "width": "7", "height": "7", "player": "x" * 30}
    preview = ann.get("/new").press("Preview", solo)
    assert (preview.text(".launch .error"), preview.cells("fleet", "ship")) == ("", [])
    assert len(preview.press("[name=start]").all("#target td")) == 49


def test_each_level_and_preset_says_what_it_is(ann):
    options = ann.get("/new").all("[name=level] + span, [name=preset]")
    assert [len(option.text.split()) > 3 for option in options] == [True] * 8
