import pytest

from tests.helpers.site import IN_ROWS, Visitor

SALVO = "/new?preset=salvo"
PAIR = {"width": "4", "height": "3", "turn": "salvo"} | {f"ships-{n}-omit": "y" for n in range(3)}
PAIR |= {"ships-3-start": "A1", "ships-4-start": "C1"}


def aimed(page):
    return [box["value"] for box in page.all("#target [checked]")]


def due(page):
    return int(page.one("[data-status]")["data-volley"])


def friends(ann, bob, **more):
    host = ann.start(PAIR, mode="friend", **more)
    guest = bob.get(host.one("#invite")["href"]).press(
        "[name=start]", {"ships-0-start": "A1", "ships-1-start": "C1"}
    )
    return host.reload(), guest


def test_a_volley_is_ticked_or_typed_and_both_sides_are_marked_and_summed_up(ann):
    page = ann.start(IN_ROWS, url=SALVO, level="admiral")
    assert (due(page), len(page.all("#target [type=checkbox][name=cell]"))) == (5, 100)
    page = page.press("[name=fire]", cell=["A1", "J10", "b7, c 2 4d"])
    assert sorted(cell["data-cell"] for cell in page.all("#target .latest")) == [
        *("A1", "B7", "C2", "D4", "J10")
    ]
    assert (len(page.all("#fleet .latest")), page.text(".tally")) == (5, "1 turn")
    hits = len(page.cells("fleet", "hit"))
    assert f"{hits or 'No'} hit{'s' * (hits != 1)} in 5 shots." in page.text(".theirs")


@pytest.mark.parametrize(
    ("cells", "words", "kept"),
    [
        ("B1 B2", "Too few squares are chosen. Choose 5.", 2),
        ("B1 B2 B3 B4 B5 B6", "Too many squares are chosen. Choose 5.", 6),
        ("B1 B2 B3 B4 b1", "You chose B1 twice", 4),
        ("B1 B2 B3 B4 K1", "K1 is off the board", 4),
        ("B1 B2 B3 B4 A1", "A1 has already been fired at", 4),
        ("B1 B2 B3 B4 what", "'what' is not a square", 4),
        ("", "Too few", 0),
    ],
)
def test_a_faulty_volley_fires_nothing_and_keeps_its_good_cells(ann, cells, words, kept):
    before = ann.start(url=SALVO, mode="solo").fire("A1 A2 A3 A4 A5")
    page = before.fire(cells.split())
    assert (page.code, aimed(page)) == (422, [f"B{n + 1}" for n in range(kept)])
    assert words in page.text("[data-notice]")
    assert page.reload().all(".board") == before.all(".board")


def test_a_sunk_ship_costs_a_shot_and_shots_after_the_last_sinking_are_no_error(ann, bob):
    host, guest = friends(ann, bob)
    host.fire("C2 C1")
    guest = guest.reload()
    assert (due(guest), guest.text(".theirs")) == (
        1,
        "Player 1: C1 hit! C2 sank your Destroyer! 2 hits in 2 shots.",
    )
    for theirs, ours in (("B1", "A1 A2"), ("B2", "A3 C4")):
        guest.reload().fire(theirs)
        host = host.reload().fire(ours)
    assert (host.text("h1"), host.text(".tally")) == ("You won!", "3 turns")
    assert ann.get("/history").finished(".result", ".length", ".reason") == [
        "Won 3 turns, 6 shots Only Classic rules earn a trophy."
    ]


def test_a_cell_beside_a_sunk_ship_is_refused_only_in_later_volleys(ann, bob):
    host, guest = friends(ann, bob, no_touch="y")
    host.fire("C1 B4")
    guest.reload().fire("B1 B2")
    assert host.reload().fire("C3 C2").cells("target", "sunk") == ["C1", "C2"]
    guest.reload().fire("B3")
    assert "B1 is water" in host.reload().fire("A1 B1").text("[data-notice]")


def test_an_aim_taken_while_a_friend_fires_survives_a_refresh(ann, bob):
    host, guest = friends(ann, bob)
    assert guest.one("[name=fire]").has_attr("disabled")
    host.fire("B1 B2")
    guest = guest.press("Refresh", cell=["A1", "A2"])
    assert (guest.status, aimed(guest)) == ("your-turn", ["A1", "A2"])


@pytest.mark.parametrize(
    ("turn", "words"),
    [
        ("again", "If you hit, you fire again"),
        ("single", "You fire one shot each turn"),
        ("salvo", "one shot for each"),
    ],
)
def test_the_turn_field_chooses_the_kind_of_turn(ann, turn, words):
    assert words in ann.start(turn=turn).text(".rules-line")
    assert ann.start(turn="twice").code == 422


def test_the_computer_chooses_its_whole_volley_before_it_gets_any_answer(make_app):
    def first_volley(fleet):
        page = Visitor(make_app()).start(fleet, url=SALVO, level="admiral").fire("A1 B2 C3 D4 E5")
        return [cell["data-cell"] for cell in page.all("#fleet .latest")], page.cells(
            "fleet", "hit"
        )

    cells, hits = first_volley(IN_ROWS)
    missed = next(cell for cell in cells if cell not in hits)
    again, other_hits = first_volley({"ships-0-start": f"{missed[0]}{min(int(missed[1:]), 6)}"})
    assert (again, missed in other_hits) == (cells, True)


def test_a_hint_is_a_whole_volley_and_the_review_judges_by_what_came_before_it(ann):
    page = ann.start(url=SALVO, mode="solo").press("Hint")
    hinted = page.text(".message b").split()
    assert hinted == [cell["data-cell"] for cell in page.all(".suggested")]
    review = page.fire(hinted).fire("A1 A10 J1 J10 A2").press("Yes, resign").follow("#review")
    first, fifth, sixth = (ann.get(f"{review.url}?step={step}") for step in (1, 5, 6))
    assert [len(each.cells("target", "unknown")) for each in (first, fifth, sixth)] == [
        100,
        100,
        95,
    ]
    assert [td.text for td in first.all("#target td")] == [
        td.text for td in fifth.all("#target td")
    ]
    assert "Shot 6 of 10, in turn 2" in sixth.text(".caption")


def test_the_five_likeliest_cells_are_a_perfect_volley(ann):
    review = ann.start(url=SALVO, mode="solo").fire("A1 A2 A3 A4 A5").press("Yes, resign")
    best = [cell["data-cell"] for cell in review.follow("#review").all(".suggested")]
    review = ann.start(url=SALVO, mode="solo").fire(best).press("Yes, resign").follow("#review")
    assert review.one("[data-accuracy]")["data-accuracy"] == "100.0"


def test_the_adviser_takes_a_volleys_answers_before_it_suggests_the_next(ann):
    page = ann.start(url="/adviser/new?preset=salvo").press("I lost a ship")
    volley = page.text("#suggestion").split()
    for done in range(1, 4):
        page = page.press("Hit")
        assert page.text("#suggestion").split() == volley[done:]
    page = page.press("Miss")
    following = page.text("#suggestion").split()
    assert (len(volley), len(following), set(volley) & set(following)) == (4, 4, set())
    assert page.press("Undo the last answer").text("#suggestion") == volley[-1]


def test_a_cell_that_is_ticked_and_typed_counts_once(ann):
    refused = ann.start(url=SALVO, mode="solo").press("Fire", typed="a1 a2 a3 a4 k1")
    page = refused.press("Fire", cell=aimed(refused), typed="a1 a2 a3 a4 j1")
    assert (page.code, len(page.all("#target .latest"))) == (200, 5)


def test_a_hint_keeps_the_aim_until_it_is_used(ann):
    page = ann.start(url=SALVO, mode="solo").press("Hint", cell=["A1", "A2"])
    assert aimed(page) == ["A1", "A2"]
    assert aimed(page.follow("[data-aim]")) == page.text(".message b").split()


def test_two_sinkings_are_counted_and_named_hits_are_listed(ann):
    page = ann.start(IN_ROWS, url=SALVO, mode="friend", name_hits="y")
    guest = Visitor(ann.app).get(page.one("#invite")["href"]).press("[name=start]", IN_ROWS)
    page = page.reload().fire("E1 E2 D1 D2 D3")
    assert (
        page.text(".yours > span:not(.unseen)")
        == "You: D3 sank the Submarine! E2 sank the Destroyer! 5 hits in 5 shots."
    )
    guest = guest.reload().fire("A1 A3 B1")
    assert guest.text(".named") == "Carrier was hit at A1 A3. Battleship was hit at B1."


def test_the_adviser_asks_for_no_more_answers_than_the_volley_has_left(ann):
    page = ann.start(url="/adviser/new?preset=salvo").press("Miss", cell="A1")
    assert len(page.text("#suggestion").split()) == 4


def test_the_last_volley_has_no_more_shots_than_there_are_open_cells(ann):
    ones = {"ships-3-size": "1", "ships-4-size": "1"}
    page = ann.start(PAIR | ones, mode="friend", width="3", height="1", **{"ships-4-start": "A3"})
    page = Visitor(ann.app).get(page.one("#invite")["href"])
    page = page.press("[name=start]", {"ships-0-start": "A1", "ships-1-start": "A3"})
    page = ann.get(page.url).fire("A1 A2")
    assert due(page) == 1
