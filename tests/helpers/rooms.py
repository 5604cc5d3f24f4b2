"""Steps for the queue and for rooms."""

from tests.helpers.site import Visitor


def open_room(host, **settings):
    return host.start(url="/rooms", **settings)


def enter(room, name, visitor=None):
    """Joins the room by its link, and returns the player's page of the room."""
    visitor = visitor or Visitor(room.visitor.app, room.visitor.language)
    return visitor.get(room.one("#room-link")["href"]).press("[name=start]", name=name)


def begun_room(host, names, **settings):
    """Returns the host's page, and each player's page by their name."""
    room = open_room(host, **settings)
    players = {name: enter(room, name) for name in names}
    return room.press("Begin"), players


def game_of(player):
    """Returns the address of the player's current game, or None."""
    return next((link["href"] for link in player.reload().all("#my-game")), None)


def place_fleets(*players):
    """Returns each player's page of their game."""
    games = [player.visitor.get(game_of(player)).press("Ready") for player in players]
    return [game.reload() for game in games]


def beat(winner, loser):
    place_fleets(winner, loser)[1].press("Yes, resign")


def points(room):
    rows = room.reload().all("#standings [data-points]")
    return {row.select_one("bdi").text: int(row["data-points"]) for row in rows}


def poll(page):
    """Asks for news as poll.js does. Returns True if the page is out of date."""
    element = page.one("[data-poll]")
    headers = {"If-None-Match": f'"{element["data-etag"]}"'}
    status = page.visitor.client.get(element["data-poll"], headers=headers).status_code
    assert status in (200, 304)
    return status == 200


def leave(page):
    """Says goodbye, as leaving.js does when a page closes."""
    form = page.one("[data-farewell]")
    answer = page.visitor.client.post(form["action"], data={"csrf_token": form.input["value"]})
    assert answer.status_code == 204
