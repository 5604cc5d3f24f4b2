import pytest

from tests.helpers.site import BOTTOM, TINY, TOP


@pytest.fixture
def invitation(ann):
    return ann.start(TINY | TOP, mode="friend", player="<b>Åsa 安</b>")


@pytest.fixture
def friends(invitation, bob):
    guest = bob.get(invitation.one("#invite")["href"]).press("[name=start]", BOTTOM, player="Bob")
    return invitation.reload(), guest
