from concurrent.futures import ThreadPoolExecutor

from tests.helpers.site import Visitor


def test_opening_an_invitation_shows_the_rules_and_takes_no_seat(invitation, bob):
    assert invitation.status == "waiting"
    assert invitation.all(".qr svg")
    assert "--host 0.0.0.0" in invitation.text(".note")
    page = bob.get(invitation.one("#invite")["href"])
    assert page.text("h1") == "<b>Åsa 安</b> invites you to play"
    assert "3×3 squares. The ships, with their sizes, are: Destroyer (2)." in page.text()
    assert len(page.cells("fleet", "ship")) == 2
    assert invitation.reload().all("#invite")


def test_the_guest_cannot_change_the_rules(invitation, bob):
    page = bob.get(invitation.one("#invite")["href"]).press(
        "[name=start]", {"width": "9", "ships-0-size": "1"}
    )
    assert (len(page.all("#fleet td")), len(page.cells("fleet", "ship"))) == (9, 2)


def test_the_host_cannot_take_the_second_seat(ann, invitation):
    link = invitation.one("#invite")["href"]
    assert "your own invitation" in ann.get(link).text("h1")
    assert ann.post(link, invitation.form("Yes, cancel it", {"start": ""})[1]).code == 409
    assert invitation.reload().all("#invite")


def test_of_those_who_join_at_once_one_gets_in(app, invitation):
    link = invitation.one("#invite")["href"]
    pages = [Visitor(app).get(link) for _ in range(6)]
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(lambda page: page.press("[name=start]"), pages))
    assert sorted(answer.code for answer in answers) == [200] + [409] * 5
    assert Visitor(app).get(link).text("h1") == "This game already has two players"


def test_a_cancelled_invitation_says_so(invitation, bob):
    page = bob.get(invitation.one("#invite")["href"])
    invitation.press("Yes, cancel it")
    assert page.press("[name=start]").text("h1") == "No such invitation"


def test_a_fleet_used_against_a_person_is_not_remembered_for_the_next_game(ann, invitation):
    assert invitation.cells("fleet", "ship") == ["A1", "A2"]
    assert not ann.get("/new?mode=computer").one("#ships-4-start").get("value")


def test_cancelling_after_the_friend_has_joined_says_who_joined(invitation, bob):
    bob.get(invitation.one("#invite")["href"]).press("[name=start]", player="Bob")
    page = invitation.press("Yes, cancel it")
    assert (page.code, page.status) == (422, "your-turn")
    assert page.text("[data-notice]") == "Bob has already joined, so the game is on."
