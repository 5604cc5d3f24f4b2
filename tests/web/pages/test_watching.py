import re

from tests.helpers.rooms import poll
from tests.helpers.site import IN_ROWS, Visitor

# The destroyer lies at E1 and the carrier covers A1, as in IN_ROWS. The other ships lie elsewhere.
ELSEWHERE = IN_ROWS | {"ships-0-direction": "across", "ships-1-start": "G4", "ships-2-start": "C6"}
ELSEWHERE |= {"ships-3-start": "H2"}


def watchers_answers(app, fleet):
    """Plays a few shots. Returns each answer that a watcher gets, without its random parts."""
    host = Visitor(app).start(fleet, mode="friend")
    guest = Visitor(app).get(host.one("#invite")["href"]).press("[name=start]", fleet)
    link = guest.press("Make a link for watchers").one("a.watch")["href"]
    answers = []
    for cell in ("E1", "J10", "E2", "A1"):
        for player in (host, guest):
            player.reload().fire(cell)
            for watcher in (Visitor(app), player.visitor):
                for url in (link, f"{link}/version"):
                    response = watcher.client.get(url)
                    text = response.text.replace(link.rpartition("/")[2], "")
                    text = re.sub(r'name="(csrf_token|key)" value="[^"]*"', "", text)
                    answers.append((response.status_code, response.headers.get("ETag"), text))
    return answers, host.reload(), link


def test_no_answer_to_a_watcher_depends_on_where_the_unsunk_ships_lie(app, ann):
    (first, game, link), (second, other_game, _) = (
        watchers_answers(app, fleet) for fleet in (IN_ROWS, ELSEWHERE)
    )
    assert game.cells("fleet", "ship") != other_game.cells("fleet", "ship")
    assert first == second
    page = ann.get(link)
    assert (page.cells("shots-0", "sunk"), page.cells("shots-0", "hit")) == (["E1", "E2"], ["A1"])
    assert ann.get(game.url).code == 404


def test_a_watcher_follows_the_game_and_sees_both_fleets_at_the_end(app, friends):
    host, guest = friends
    link = host.press("Make a link for watchers").one("a.watch")["href"]
    assert (poll(guest), guest.reload().one("a.watch")["href"]) == (True, link)
    watching = Visitor(app).get(link)
    assert not poll(watching)
    guest.press("Yes, resign")
    assert poll(watching)
    over = watching.reload()
    assert over.text("h1") == "<b>Åsa 安</b> won, because Bob resigned"
    assert [over.cells(f"shots-{side}", "ship") for side in (0, 1)] == [["C2", "C3"], ["A1", "A2"]]


def test_either_friend_can_stop_the_link(app, friends):
    link = friends[0].press("Make a link for watchers").one("a.watch")["href"]
    friends[1].reload().press("Stop the link")
    assert Visitor(app).get(link).code == 404


def test_a_watcher_alone_settles_the_clock(app, ann, bob, clock):
    invitation = ann.start(mode="friend", clock="15").one("#invite")["href"]
    game = bob.get(invitation).press("[name=start]").press("Make a link for watchers")
    clock.advance(minutes=5)
    assert Visitor(app).get(game.one("a.watch")["href"]).text("h1") == "Player 2 won on time"
