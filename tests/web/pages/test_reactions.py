from tests.helpers.rooms import poll


def test_a_reaction_reaches_the_opponent_and_spoils_no_shot(friends, clock):
    host, guest = friends
    guest.press("Good shot!")
    assert poll(host)
    assert host.reload().text("#said") == "Bob: Good shot!"
    assert host.fire("A1").code == 200
    clock.advance(seconds=8)
    assert host.reload().text("#said") == ""


def test_reactions_are_rate_limited(friends, clock):
    host, guest = friends
    assert [guest.press(words).code for words in ("Oh no!", "So close!")] == [200, 429]
    assert "Oh no!" in host.reload().text("#said")
    clock.advance(seconds=3)
    assert guest.press("So close!").code == 200


def test_a_muted_opponent_is_not_shown(friends):
    host, guest = friends
    muted = host.press("Mute my opponents")
    guest.press("Oh no!")
    assert host.reload().text("#said") == ""
    assert "Oh no!" in muted.press("Mute my opponents").text("#said")


def test_there_is_no_chat(friends):
    host, guest = friends
    assert guest.press("Oh no!", reaction="hello there").code == 422
    assert "hello there" not in host.reload().response.text
