"""The turn clock of a match. It is only data: `play.clocks` says what happens when it runs out."""

from dataclasses import dataclass

from webapp.rules.cells import Layout

TURN_SECONDS = (15, 30, 60)


@dataclass(frozen=True)
class Clock:
    """Its times are the server's uptime, which stands still while the server is down."""

    seconds: int  # For a turn of one shot.
    since: float | None = None  # When this turn, or the placing, began. None until both are there.
    stops: float | None = None  # When a room's time is up.
    missed: tuple[int, int] = (0, 0)  # The turns that each side has missed in a row.
    # While the fleets are placed, the fleet that each side's screen shows.
    drafts: tuple[Layout, ...] = ()
    # The shots that the site fired for missed turns. Each is a side, and its number for that side.
    random_shots: tuple[tuple[int, int], ...] = ()
