"""A finished game has one unfinished rematch of each kind."""

import pytest

from tests.helpers.site import TINY, sql


def rematch(end, **choices):
    """Presses Rematch on a fresh copy of the page, as after Back."""
    return end.reload().press("Rematch", choices)


@pytest.mark.parametrize("mode", ["computer", "solo", "hotseat"])
def test_a_second_rematch_leads_to_the_first(app, ann, mode):
    page = ann.start(TINY, mode=mode)
    if mode == "hotseat":
        page = page.press("I have the device").press("[name=start]").press("I have the device")
    end = page.press("Yes, resign")
    assert rematch(end).url == rematch(end).url != end.url
    assert sql(app, "SELECT count(*) FROM games") == [(2,)]


def test_another_level_or_the_same_fleet_is_another_rematch(ann):
    end = ann.start().press("Yes, resign")
    kinds = ({}, {"move_up": ""}, {"fleet": "same"})
    urls = [rematch(end, **kind).url for kind in kinds]
    assert len(set(urls)) == 3
    assert [rematch(end, **kind).url for kind in kinds] == urls


def test_a_rematch_that_is_finished_or_discarded_makes_way_for_a_new_one(ann):
    end = ann.start().press("Yes, resign")
    played = rematch(end).press("Yes, resign")
    second = rematch(end)
    assert ann.post(second.url + "/discard", second.form("Fire")[1]).url == "/"
    assert rematch(end).url not in (end.url, played.url, second.url)
