from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from tests.helpers.rooms import leave, poll
from tests.helpers.servers import Client, running
from tests.helpers.site import Visitor, sql


def queue(visitor):
    return visitor.start(url="/opponent")


def test_two_strangers_get_a_classic_game_with_a_clock_and_made_up_names(ann, bob):
    waiting = queue(ann)
    assert "Nobody else is waiting" in waiting.text()
    assert "1 other player is waiting" in bob.get("/opponent").text()
    placing = queue(bob)
    assert (poll(waiting), waiting.reload().url) == (True, placing.url)
    waiting.reload().press("Ready", player="Typed text")
    battle = placing.press("Ready", player="More typed text")
    assert "yped text" not in battle.response.text + battle.reload().response.text
    assert 20 < float(battle.one("[role=timer]")["data-clock"]) <= 30
    assert "Rules: Classic" in battle.text()


def test_after_ten_seconds_alone_it_offers_other_games_and_keeps_the_place(ann, bob, clock):
    waiting = queue(ann)
    clock.advance(seconds=5)
    assert not poll(waiting)
    clock.advance(seconds=5)
    assert poll(waiting)
    assert waiting.reload().text(".meanwhile .button") == "Play the computer Invite a friend"
    assert queue(bob).url.endswith("/place")


def test_a_player_who_has_left_the_page_is_not_paired_or_counted(app, ann, bob, clock):
    silent = queue(ann)
    clock.advance(seconds=9)
    leave(queue(bob))
    stopped = queue(Visitor(app)).press("Stop looking")
    assert "Nobody else is waiting" in queue(stopped.visitor).text()
    assert sql(app, "SELECT count(*) FROM games") == [(0,)]
    assert silent.reload().url.endswith("/place")


def test_a_player_never_meets_their_own_other_device_or_gets_two_games(app, ann, bob):
    phone = Visitor(app)
    link = ann.get("/devices").press("[name=link]").one("#device-link")["href"]
    phone.get(link).press("[name=start]")
    forms = [each.get("/opponent") for each in (ann, phone)]
    assert [form.press("[name=start]").url for form in forms] == ["/opponent"] * 2
    game = queue(bob).url
    assert [form.press("[name=start]", key=None).url for form in forms] == [game] * 2
    assert queue(Visitor(app)).url == "/opponent"


def test_a_strangers_game_cannot_be_discarded_and_leads_back_to_the_queue(ann, bob):
    queue(ann)
    waiting = queue(bob).press("Ready")
    fields = waiting.form("#theme")[1]
    assert bob.post(f"{waiting.url}/discard", fields).code == 422
    over = ann.get("/opponent").press("Ready").press("Yes, resign")
    assert bob.post(f"{waiting.url}/rematch", fields).code == 422
    assert over.press("Find another opponent").text("h1") == "Looking for an opponent"


def test_an_operator_can_turn_the_queue_off(ann, make_app):
    assert ann.get("/").all("a[href='/opponent']")
    visitor = Visitor(make_app(QUEUE="off"))
    home = visitor.get("/")
    assert (home.all("a[href='/opponent']"), visitor.get("/opponent").code) == ([], 404)
    assert visitor.post("/opponent", home.form("[name=start]")[1]).code == 404


def test_forty_who_join_at_once_across_workers_get_twenty_games(tmp_path):
    together = Barrier(40)

    def join(_):
        with Client(port) as player:
            player.open("/opponent")
            together.wait()
            player.post(start="")
            while not (game := player.request("/opponent")[1]):
                assert next(tries, None)
            return game

    tries = iter(range(1, 5000))
    with running(tmp_path, WORKERS=2) as (_, port), ThreadPoolExecutor(40) as pool:
        assert list(Counter(pool.map(join, range(40))).values()) == [2] * 20
