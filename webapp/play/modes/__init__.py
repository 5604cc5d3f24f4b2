"""The ways to play. A new mode needs a file here, a line in MODES and a line in MODE_WORDS."""

from webapp.play.modes import computer, friend, hotseat, solo
from webapp.play.modes.mode import Mode
from webapp.rules.match import Match

# The setup form offers the modes in this order.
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
