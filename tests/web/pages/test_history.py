from tests.helpers.site import TINY, sql, win


def test_the_records_count_only_classic_games_played_out_unassisted(app, ann):
    win(app, ann.start(level="easy"))
    win(app, ann.start(), misses=3)
    win(app, ann.start().press("Hint"))
    ann.start().press("Yes, resign")
    win(app, ann.start(TINY, mode="solo"))
    page = ann.get("/history")
    assert page.rows("#records")[0] == ["Easy", "2", "0", "18.5", "17"]
    assert (len(page.all("#records tr")), len(page.all("#finished tr"))) == (2, 6)
    assert len(page.all(".chart circle")) == len(page.all("details li")) == 2


def test_the_history_is_paged_and_deleting_it_keeps_games_in_progress(app, ann):
    playing, page = ann.start(), ann.start(TINY)
    for _ in range(21):
        page = page.press("Yes, resign").press("Rematch")
    history = ann.get("/history")
    assert [
        len(each.all("#finished td a")) for each in (history, history.follow("[rel=next]"))
    ] == [20, 1]
    assert "No finished games" in history.press("Yes, delete it").text()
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
    assert history.rows("#records") == [["Admiral", "0", "1", "–", "–"]]
    assert [row[1:3] for row in history.rows("#finished")] == [
        ["Played", "2"],
        ["Lost", str(shots)],
    ]
