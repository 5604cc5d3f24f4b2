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
    (
        # Codes in place of English. A CHECK can only be changed by making its table anew.
        "DROP TRIGGER last_seat_takes_the_game",
        """CREATE TABLE new_games (
            id TEXT PRIMARY KEY,
            version INTEGER NOT NULL,
            record TEXT NOT NULL,
            updated REAL NOT NULL,
            stage TEXT NOT NULL CHECK (stage IN ('new', 'playing', 'over')),
            invitation TEXT UNIQUE
        )""",
        """INSERT INTO new_games (id, version, record, updated, stage, invitation)
            SELECT id, version, record, updated, replace(stage, 'under way', 'playing'), invitation
            FROM games""",
        "DROP TABLE games",
        "ALTER TABLE new_games RENAME TO games",
        "CREATE INDEX unfinished_games ON games (stage, updated) WHERE stage != 'over'",
        """CREATE TRIGGER last_seat_takes_the_game AFTER DELETE ON seats BEGIN
            DELETE FROM games
            WHERE id = old.game AND NOT EXISTS (SELECT 1 FROM seats WHERE game = old.game);
        END""",
        "ALTER TABLE seats RENAME COLUMN opponent TO mode",
        "ALTER TABLE seats ADD COLUMN level TEXT",
        """UPDATE seats SET level = mode, mode = 'computer'
            WHERE mode IN ('easy', 'medium', 'hard', 'admiral')""",
        "UPDATE seats SET result = 'played' WHERE mode = 'hotseat'",
        "UPDATE seats SET set_aside = 'mode' WHERE set_aside = 'one device'",
        "UPDATE seats SET set_aside = 'rules' WHERE set_aside = 'other rules'",
        # Each rematch offered between two browsers. The row outlasts an offer that is cancelled.
        """CREATE TABLE rematches (
            offer TEXT PRIMARY KEY,
            game TEXT NOT NULL REFERENCES games ON DELETE CASCADE
        )""",
        "CREATE INDEX rematches_by_game ON rematches (game)",
        """INSERT OR IGNORE INTO rematches (offer, game)
            SELECT json_extract(record, '$.rematch'), id FROM games WHERE CASE
                WHEN typeof(record) = 'text' AND json_valid(record)
                THEN json_type(record, '$.rematch') = 'text'
            END""",
        """CREATE TABLE advisers (
            player TEXT PRIMARY KEY REFERENCES players ON DELETE CASCADE,
            version INTEGER NOT NULL,
            record TEXT NOT NULL
        )""",
        # A page that is still open has a number of answers as its version: start above any.
        """INSERT INTO advisers (player, version, record)
            SELECT player, 1000, record FROM (
                SELECT player, CASE WHEN typeof(value) = 'text' AND json_valid(value)
                    THEN json_extract(value, '$') END AS record
                FROM session_values WHERE name = 'adviser'
            ) WHERE json_valid(record)""",
        "DELETE FROM session_values WHERE name = 'adviser'",
    ),
    (
        """CREATE TABLE receipts (
            player TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
            form TEXT NOT NULL,
            location TEXT NOT NULL,
            PRIMARY KEY (player, form)
        )""",
        "ALTER TABLE rematches ADD COLUMN offered_by INTEGER",
        "ALTER TABLE rematches ADD COLUMN ended_by INTEGER",
        # A finished game's page tells how its rematch stands, and watches only its own version.
        """CREATE TRIGGER offer_moves_on AFTER UPDATE OF record ON games
        WHEN old.stage = 'new' OR new.stage = 'over' BEGIN
            UPDATE games SET version = version + 1
            WHERE id = (SELECT game FROM rematches WHERE offer = old.id);
        END""",
        """CREATE TRIGGER offer_goes AFTER DELETE ON games BEGIN
            UPDATE games SET version = version + 1
            WHERE id = (SELECT game FROM rematches WHERE offer = old.id);
        END""",
    ),
    (
        "ALTER TABLE seats ADD COLUMN name TEXT",
        "ALTER TABLE seats ADD COLUMN opponent TEXT",
        """UPDATE seats SET (name, opponent) = (
            SELECT json_extract(record, '$.names[' || side || ']'),
                json_extract(record, '$.names[' || (1 - side) || ']')
            FROM games WHERE id = game AND typeof(record) = 'text' AND json_valid(record)
        ) WHERE finished IS NOT NULL""",
    ),
    ("ALTER TABLE seats ADD COLUMN volleys INTEGER",),
]
