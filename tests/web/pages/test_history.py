from tests.helpers.site import TINY, sql, win


def test_the_records_count_only_classic_games_played_out_unassisted(app, ann):
    win(app, ann.start(level="easy"))
    win(app, ann.start(), misses=4)
    win(app, ann.start().press("Hint"))
    ann.start().press("Yes, resign")
    win(app, ann.start(TINY, mode="solo"))
    page = ann.get("/history")
    assert page.records() == ["Easy You won 2 of 2 games. Best win: 17 shots Average win: 19 shots"]
    assert page.finished() == [
        "Won Only Classic rules earn a trophy.",
        "Lost You resigned.",
        "Won You played with hints.",
        "Won",
        "Won",
    ]


def test_the_chart_waits_for_five_games_that_count(app, ann):
    ann.start(mode="solo").fire("A1").press("Yes, resign").follow("#review")
    for _ in range(5):
        assert ann.get("/history").all(".chart") == []
        win(app, ann.start(mode="solo"))
    page = ann.get("/history")
    assert len(page.all(".chart circle")) == len(page.all("#trend li")) == 5


def test_the_history_is_paged_and_deleting_it_keeps_games_in_progress(app, ann):
    playing, page = ann.start(), ann.start(TINY)
    for _ in range(21):
        page = page.press("Yes, resign").press("Rematch")
    history = ann.get("/history")
    assert [len(each.finished()) for each in (history, history.follow("[rel=next]"))] == [20, 1]
    assert "no finished games" in history.press("Yes, delete it").text()
    assert (playing.reload().code, sql(app, "SELECT count(*) FROM games")) == (200, [(2,)])


def test_a_loss_is_listed_as_lost_and_a_game_on_one_device_as_played(ann):
    page = ann.start(level="admiral")
    while page.status == "your-turn":
        page = page.press("#target button")
    shots = len(page.cells("target", "miss", "hit", "sunk"))
    page = ann.start(TINY, mode="hotseat").press("I have the device")
    page = page.press("[name=start]", {"ships-0-start": "A1"})
    for _ in range(2):
        page = page.press("I have the device").fire("A1").press("Hand over")
    assert page.press("I have the device").fire("A2").status == "won"
    history = ann.get("/history")
    assert (history.records(), len(history.all(".unwon"))) == (["Admiral You won 0 of 1 game."], 1)
    assert history.finished(".result", ".length") == ["Played 2 shots", f"Lost {shots} shots"]
