"""The ways to play. A new mode needs a file here, a line in MODES and a line in MODE_NAMES."""

from webapp.play.modes import computer, friend, hotseat, paired, solo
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
        paired.Stranger(),
        paired.InRoom(),
    )
}


def mode_of(match: Match) -> Mode:
    return MODES[match.mode]


def setup_modes() -> dict[str, Mode]:
    """Returns the modes that a player can choose on the setup form."""
    return {code: mode for code, mode in MODES.items() if not mode.paired}
