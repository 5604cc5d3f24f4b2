"""The data about the daily fleet that all players share: its seed, its par and the scores."""

import hmac
from datetime import date

from webapp.rules.origins import end_of
from webapp.storage.sqlite.database import Database
from webapp.storage.values import Natural, convert_or_none


class Dailies:
    def __init__(self, database: Database) -> None:
        self._database = database

    def seed(self, day: date) -> str:
        """Returns the day's seed. It reveals nothing about the seed of any other day."""
        secret = self._database.value("SELECT CAST(secret AS BLOB) FROM daily_secret")
        return hmac.new(secret, str(day).encode(), "sha256").hexdigest()

    def par(self, day: date) -> int | None:
        par = self._database.value("SELECT par FROM pars WHERE day = ?", str(day))
        return convert_or_none(par, Natural)

    def keep_par(self, day: date, par: int) -> None:
        self._database.change("REPLACE INTO pars (day, par) VALUES (?, ?)", str(day), par)

    def scores(self, day: date) -> list[int]:
        """Returns the number of shots of each player who sank the fleet while it was a secret."""
        sql = "SELECT moves FROM attempts WHERE day = ? AND result = 'won' AND finished < ?"
        scores = self._database.column(sql, str(day), end_of(day))
        return [score for score in scores if convert_or_none(score, Natural) is not None]
