"""The tables. A release never edits a migration: it appends one."""

# The database's `user_version` is the number of these that it has had.
MIGRATIONS: list[tuple[str, ...]] = [
    (
        # `id` is a hash of the cookie, so that a copy of the database opens no session.
        "CREATE TABLE players (id TEXT PRIMARY KEY, seen REAL NOT NULL) WITHOUT ROWID",
        "CREATE INDEX players_by_age ON players (seen)",
        """CREATE TABLE session_values (
            player TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
            name TEXT NOT NULL,
            value TEXT NOT NULL,
            PRIMARY KEY (player, name)
        )""",
        """CREATE TABLE games (
            id TEXT PRIMARY KEY,
            version INTEGER NOT NULL,
            record TEXT NOT NULL,
            updated REAL NOT NULL,
            stage TEXT NOT NULL CHECK (stage IN ('new', 'under way', 'over')),
            invitation TEXT UNIQUE
        )""",
        "CREATE INDEX unfinished_games ON games (stage, updated) WHERE stage != 'over'",
        # The columns from `finished` on are set at the end, so that history replays nothing.
        """CREATE TABLE seats (
            game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
            side INTEGER NOT NULL,
            player TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
            finished REAL,
            opponent TEXT,
            result TEXT,
            moves INTEGER,
            set_aside TEXT,
            accuracy REAL,
            share TEXT UNIQUE,
            PRIMARY KEY (game, side),
            UNIQUE (game, player)
        ) WITHOUT ROWID""",
        "CREATE INDEX seats_by_player ON seats (player, finished)",
        """CREATE TRIGGER last_seat_takes_the_game AFTER DELETE ON seats BEGIN
            DELETE FROM games
            WHERE id = old.game AND NOT EXISTS (SELECT 1 FROM seats WHERE game = old.game);
        END""",
        """CREATE TABLE reviews (
            game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
            side INTEGER NOT NULL,
            method INTEGER NOT NULL,
            figures BLOB NOT NULL,
            PRIMARY KEY (game, side)
        )""",
    ),
]
