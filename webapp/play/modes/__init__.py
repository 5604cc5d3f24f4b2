"""The ways to play. A new one takes a file here, a line below, and its words in web/wording.py."""

from webapp.play.modes import computer, friend, hotseat, solo
from webapp.play.modes.mode import Mode
from webapp.rules.match import Match

# In the order that the setup form offers them.
MODES: dict[str, Mode] = {
    mode.code: mode
    for mode in (
        computer.AgainstComputer(),
        solo.Solo(),
        hotseat.Hotseat(),
        friend.Friend(),
    )
}


def mode_of(match: Match) -> Mode:
    return MODES[match.mode]
