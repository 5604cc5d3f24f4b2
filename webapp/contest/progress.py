"""Shows a progress bar, and the entries' standings as they form, on standard error."""

import sys
from statistics import fmean
from threading import Lock
from time import monotonic

from tqdm import tqdm

from webapp.contest.standings import Standing
from webapp.support.terminal import printable
from webapp.support.wording import counted

MAX_LINES = 12
REDRAW_SECONDS = 0.2
LONG_WAIT_MINUTES = 5


class Progress:
    def __init__(self, games: int, entries: list[Standing]) -> None:
        self._entries, self._lock, self._drawn_at = entries, Lock(), 0.0
        self._bar = tqdm(total=games, unit="game", leave=False, disable=None)
        shown = [] if self._bar.disable else entries[:MAX_LINES]
        self._lines = [tqdm(bar_format="{desc}", leave=False) for _ in shown]

    def advance(self, games: int) -> None:
        with self._lock:
            self._bar.update(games)
            if self._lines and monotonic() > self._drawn_at + REDRAW_SECONDS:
                self._draw()

    def warn_if_slow(self, name: str, seconds_a_game: float, games: int) -> None:
        if (minutes := seconds_a_game * games / 60) >= LONG_WAIT_MINUTES:
            warning = (
                f"{printable(name)} will need about {minutes:.0f} minutes. To wait less, give "
                "fewer --games, or a command with which it does not pause between shots."
            )
            tqdm.write(warning, sys.stderr)

    def announce(self, finished: Standing) -> None:
        """Redraws the standings. A log has no such lines, so it gets the result of each entry."""
        with self._lock:
            if self._lines:
                self._draw()
            else:
                print(_summary(finished), file=sys.stderr)

    def _draw(self) -> None:
        self._drawn_at = monotonic()
        playing = sorted((each for each in self._entries if each.scores), key=_mean)
        for place, (line, standing) in enumerate(zip(self._lines, playing, strict=False), 1):
            line.set_description_str(f"{place:>3}  {_summary(standing)}")

    def close(self) -> None:
        for bar in (*reversed(self._lines), self._bar):
            bar.close()


def _mean(standing: Standing) -> float:
    return fmean(standing.scores)


def _summary(standing: Standing) -> str:
    if len(standing.forfeits) == len(standing.scores):
        return f"{printable(standing.name)}: no game won"
    games = counted(len(standing.scores), "game")
    forfeits = f", {len(standing.forfeits)} forfeited" if standing.forfeits else ""
    return f"{printable(standing.name)}: {_mean(standing):.1f} shots a game, in {games}{forfeits}"
