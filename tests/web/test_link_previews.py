"""What a chat app shows for a link that somebody pastes."""

import pytest

from tests.helpers.site import IN_ROWS, TINY, Visitor


def _ending(ann, choices):
    return ann.start(choices).fire("A1").press("Yes, resign")


LINKS = {
    "home": lambda *_: "/",
    "daily": lambda *_: "/daily",
    "invitation": lambda ann, choices: ann.start(choices, mode="friend").one("#invite")["href"],
    "challenge": lambda *game: _ending(*game).press("[name=challenge]").one("#challenge")["href"],
    "review": lambda *game: (
        _ending(*game).follow("#review").press("#sharing form button").one("#share")["href"]
    ),
}


@pytest.mark.parametrize("link", LINKS)
def test_a_preview_has_words_and_a_picture_and_is_the_same_for_every_game(app, link):
    first, second = (
        Visitor(app).get(LINKS[link](Visitor(app), choices))
        for choices in (IN_ROWS | {"player": "Ann"}, TINY | {"player": "Bo"})
    )
    assert first.all("meta") == second.all("meta")
    for tag in ("name=description", "property='og:title'", "property='og:description'"):
        assert first.one(f"[{tag}]")["content"]
    picture = first.one("[property='og:image']")["content"]
    assert picture.startswith("http://localhost/static/")
    with first.visitor.client.get(picture) as image:
        assert image.mimetype == "image/png"
