import csv
import io

import pytest

from tests.helpers.rooms import (
    beat,
    begun_room,
    enter,
    game_of,
    leave,
    open_room,
    place_fleets,
    points,
    poll,
)
from tests.helpers.site import Visitor, sql
from webapp.storage.pairing.rooms import CODE_ALPHABET, CODE_LENGTH
from webapp.storage.upkeep.purging import purge


def couples(players):
    games = {}
    for player in players.values():
        player.reload()  # A result leads back to the room.
    for name, player in players.items():
        games.setdefault(game_of(player), []).append(name)
    return sorted("".join(names) for game, names in games.items() if game)


def test_names_appear_as_text_and_the_host_need_not_play(ann):
    room = open_room(ann)
    enter(room, "<b>Bob</b>")
    assert (poll(room), points(room)) == (True, {"<b>Bob</b>": 0})
    assert room.reload().all("main b b, #standings b") == []
    assert "two players" in room.press("Begin").text("[role=alert]")


@pytest.mark.parametrize("name", ["", " ", "\u200b", "\u3164", "BOB", "Bob\u200b", "x" * 25])
def test_a_name_must_be_given_short_and_new(ann, name):
    room = open_room(ann)
    enter(room, "Bob")
    refused = enter(room, name)
    assert (refused.code, bool(refused.text("#name-error"))) == (422, True)


def test_the_rules_and_the_clock_are_the_hosts(ann):
    room, players = begun_room(ann, "AB", preset="salvo", clock="60", minutes="3")
    assert 170 < float(room.one(".page-head [data-clock]")["data-clock"]) <= 180
    game = place_fleets(*players.values())[0]
    assert 110 < float(game.one("[data-clock]")["data-clock"]) <= 120
    assert open_room(ann, minutes="0").code == 422


def test_the_odd_one_out_gets_the_next_game_and_a_latecomer_plays_too(ann):
    room, players = begun_room(ann, "ABC")
    assert couples(players) == ["AB"]
    beat(players["A"], players["B"])
    assert (poll(room), points(room)) == (True, {"A": 1, "B": 0, "C": 0})
    assert couples(players) == ["AC"]
    players["D"] = enter(room, "D")
    assert couples(players) == ["AC", "BD"]


def test_a_result_leads_to_the_next_game(ann, clock):
    _, players = begun_room(ann, "AB")
    over = place_fleets(*players.values())[0].press("Yes, resign")
    clock.advance(seconds=5)
    assert over.follow("#next-game").text("h1") == "A, place your fleet"


def test_a_player_can_pause(ann):
    _, players = begun_room(ann, "AB")
    game = place_fleets(*players.values())[0]
    game.press("Pause after this game").press("Yes, resign")
    assert couples(players) == []
    players["A"].reload().press("Keep playing")
    assert couples(players) == ["AB"]


def test_somebody_who_has_left_stops_being_paired(ann, clock):
    room, players = begun_room(ann, "ABC")
    games = place_fleets(players["A"], players["B"])
    clock.advance(seconds=9)
    games[0].press("Yes, resign")
    assert "Away" in room.reload().text("#standings")
    del players["C"]
    assert couples(players) == ["AB"]


def test_somebody_who_leaves_from_a_result_is_not_paired(ann, clock):
    room, players = begun_room(ann, "AB")
    over = place_fleets(*players.values())[0].press("Yes, resign")
    room.reload(), players["B"].reload()
    leave(over)
    clock.advance(seconds=5)
    assert game_of(players["B"]) is None


def test_begin_pairs_a_sleeping_phone_but_not_a_closed_page(ann, clock):
    room = open_room(ann)
    gone, back, _asleep = (enter(room, name) for name in "ABC")
    leave(gone), leave(back), back.reload()
    clock.advance(minutes=5)
    assert room.press("Begin").text(".leading h2") == "B against C"


def test_a_player_who_watches_stays_in_line_and_is_led_to_their_game(ann, clock):
    room, players = begun_room(ann, "ABC")
    watching = players["C"].visitor.get(room.all("a.watch")[0]["href"])
    for _ in range(3):
        clock.advance(seconds=5)
        assert not poll(watching)
    enter(room, "D")
    assert poll(watching)
    assert watching.visitor.get(watching.one("[data-live]")["data-live"]).url.endswith("/place")


def test_a_removed_player_loses_their_game_and_leaves_the_projector(ann):
    room, players = begun_room(ann, ["Rude", "B"])
    game = players["B"].visitor.get(game_of(players["B"]))
    assert room.press("Yes, remove them", remove="").code == 422
    after = room.press("Yes, remove them", remove=room.all("#remove option")[1]["value"])
    assert ("Rude" in after.text(), points(room), game.reload().status) == (False, {"B": 1}, "won")


def test_a_game_that_both_left_ends_by_the_projector_alone_and_pauses_the_loser(ann, clock):
    room, _ = begun_room(ann, "AB")
    clock.advance(minutes=4)
    assert sorted(points(room).values()) == [0, 1]
    assert room.reload().text("#standings").count("Paused") == 1


def test_the_end_has_a_podium_results_and_another_round(ann, clock):
    room, players = begun_room(ann, ["=1+1", "B"], minutes="1")
    beat(*players.values())
    assert couples(players)
    games = place_fleets(*players.values())
    clock.advance(seconds=61)
    assert [game.reload().text("h1") for game in games] == ["No winner"] * 2
    assert games[0].visitor.get("/history").finished()[0] == "Closed The tournament ended first."
    over = room.reload()
    assert "is over" in Visitor(ann.app).get(f"{room.url}/join").text("[role=alert]")
    assert "=1+1" in over.text("#podium .place-1")
    text = ann.client.get(over.one("#results")["href"]).data.decode("utf-8-sig")
    assert [row[:4] for row in csv.reader(io.StringIO(text))] == [
        ["rank", "name", "points", "losses"],
        ["1", "'=1+1", "1", "0"],
        ["2", "B", "0", "1"],
    ]
    again = over.press("Yes, run it again").press("Begin")
    assert (points(again), couples(players)) == ({"=1+1": 0, "B": 0}, ["=1+1B"])


def test_the_host_can_end_it_early_and_delete_it(ann):
    room, players = begun_room(ann, "AB")
    game = players["A"].visitor.get(game_of(players["A"]))
    over = room.press("Yes, end it")
    assert (poll(game), game.reload().text("h1")) == (True, "No winner")
    over.press("Yes, delete it")
    assert (room.reload().code, game.reload().code) == (404, 200)


def test_the_host_can_remove_a_player_and_lock_the_room(ann):
    room = open_room(ann)
    rude, link = enter(room, "Rude"), room.one("#room-link")["href"]
    late = Visitor(ann.app).get(link)
    page = room.reload()
    page.press("Yes, remove them", remove=page.all("#remove option")[1]["value"])
    rude.press("Pause", pause="off")
    assert points(room) == {}
    assert "has removed you" in rude.visitor.get(link).text()
    locked = room.press("Lock the room")
    assert late.press("[name=start]", name="Late").code == 409
    locked.press("Unlock the room")
    late.press("[name=start]", name="Late")
    assert points(room) == {"Late": 0}


def test_only_the_host_has_the_controls(ann):
    room = open_room(ann)
    player = enter(room, "A")
    fields = player.form("Pause")[1]
    for action in ("begin", "end", "again", "lock", "remove", "delete"):
        assert player.visitor.post(room.url, fields | {action: "1"}).code == 403
    assert player.visitor.get(f"{room.url}/results.csv").code == 403


def test_any_game_in_the_room_can_be_watched_without_giving_the_room_away(ann, bob):
    room, _ = begun_room(ann, "AB")
    assert room.text(".leading h2") == "A against B"
    link = room.all("a.watch")[0]["href"]
    assert ann.get(link).text(".page-head a") == "Back to the room Refresh"
    assert room.url not in bob.get(link).response.text


def test_a_restart_loses_neither_scores_nor_time(ann, clock, make_app):
    room, players = begun_room(ann, "AB", minutes="2")
    beat(*players.values())
    assert couples(players)
    game = game_of(players["A"])
    clock.advance(hours=1)
    app = make_app()
    after = ann.twin(app).get(room.url)
    assert points(after) == {"A": 1, "B": 0}
    assert float(after.one(".page-head [data-clock]")["data-clock"]) > 100
    assert players["A"].visitor.twin(app).get(game).url == f"{game}/place"


def test_two_hundred_can_join_by_the_code_from_one_address_and_no_more(app, ann):
    room = open_room(ann)
    code = f" {room.text('#room-code').lower()} "
    for number in range(201):
        client = app.test_client()
        token = (
            client.get("/rooms").text.partition('name="csrf_token" value="')[2].partition('"')[0]
        )
        link = client.post("/rooms/code", data={"csrf_token": token, "code": code}).location
        answer = client.post(link, data={"csrf_token": token, "name": f"P{number}"})
        assert answer.status_code == (303 if number < 200 else 409)
    assert len(room.press("Begin").all("a.watch")) == 200


def test_after_too_many_wrong_codes_even_the_right_one_is_refused(make_app):
    host = Visitor(make_app(LINK_RATE="3/minute"))
    code, form = open_room(host).text("#room-code"), host.get("/rooms")
    tries = [form.press("Find the room", code=each).code for each in (code, *"123", code)]
    assert tries == [200, 422, 422, 422, 429]
    days_to_find_one_of_1000_rooms = len(CODE_ALPHABET) ** CODE_LENGTH / 1000 / 2000
    assert days_to_find_one_of_1000_rooms > 100 * 365


def test_only_a_room_that_never_began_is_purged(app, ann, clock):
    unused, (played, _) = open_room(ann), begun_room(ann, "AB")
    purge(app.extensions["database"], clock() + 15 * 24 * 60 * 60)
    assert (unused.reload().code, played.reload().code) == (404, 200)


def test_two_members_who_link_their_devices_become_one(app, ann):
    room, players = begun_room(ann, "AB")
    first, second = (player.visitor for player in players.values())
    second.get(first.get("/devices").press("[name=link]").one("#device-link")["href"]).press(
        "[name=start]"
    )
    assert points(room) == {"A": 0}
    assert first.get(game_of(players["A"])).status == "handover"
    assert sql(app, "SELECT due FROM games") == [(None,)]
