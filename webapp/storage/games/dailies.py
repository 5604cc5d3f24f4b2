"""What all players share of the daily fleet: the server's secret, the par and the scores."""

import hmac
from datetime import date

from webapp.storage.sqlite.database import Database
from webapp.storage.values import if_sound, sound_ones, whole


class Dailies:
    def __init__(self, database: Database) -> None:
        self._database = database

    def seed(self, day: date) -> str:
        """One day's tells nothing of another's."""
        (secret,) = self._database.row("SELECT CAST(secret AS BLOB) FROM daily_secret")
        return hmac.new(secret, str(day).encode(), "sha256").hexdigest()

    def par(self, day: date) -> int | None:
        row = self._database.row("SELECT par FROM pars WHERE day = ?", str(day))
        return None if row is None else if_sound(whole, row[0])

    def keep_par(self, day: date, par: int) -> None:
        self._database.change("REPLACE INTO pars (day, par) VALUES (?, ?)", str(day), par)

    def scores(self, day: date) -> list[int]:
        """The shots of everyone who has sunk it, fewest first."""
        rows = self._database.rows(
            "SELECT moves FROM attempts WHERE day = ? AND result = 'won' ORDER BY moves", str(day)
        )
        return list(sound_ones(whole, (shots for (shots,) in rows)))
