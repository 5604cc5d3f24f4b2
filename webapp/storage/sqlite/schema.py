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
    (
        # `id` is a hash of the cookie, which used to be the player's id.
        """CREATE TABLE devices (
            id TEXT PRIMARY KEY,
            player TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
            used REAL NOT NULL
        ) WITHOUT ROWID""",
        "CREATE INDEX devices_by_player ON devices (player)",
        "CREATE INDEX devices_by_age ON devices (used)",
        "INSERT INTO devices (id, player, used) SELECT id, id, seen FROM players",
        # A link leads to a game, to one seat of a game, or to a player, and goes with it.
        """CREATE TABLE links (
            secret TEXT PRIMARY KEY,
            kind TEXT NOT NULL,
            game TEXT REFERENCES games ON DELETE CASCADE,
            side INTEGER,
            player TEXT REFERENCES players ON DELETE CASCADE,
            made REAL NOT NULL,
            ends REAL,
            ended_as TEXT,
            FOREIGN KEY (game, side) REFERENCES seats ON DELETE CASCADE
        ) WITHOUT ROWID""",
        "CREATE INDEX links_by_target ON links (game, side, player)",
        "CREATE INDEX links_by_player ON links (player) WHERE player IS NOT NULL",
        "CREATE INDEX links_by_end ON links (ends) WHERE ends IS NOT NULL",
        """INSERT INTO links (secret, kind, game, made)
            SELECT invitation, 'invitation', id, updated FROM games WHERE invitation IS NOT NULL""",
        """INSERT INTO links (secret, kind, game, side, made)
            SELECT share, 'share', game, side, coalesce(finished, 0) FROM seats
            WHERE share IS NOT NULL""",
        # A UNIQUE column can only be dropped by making its table anew, with its triggers.
        "DROP TRIGGER last_seat_takes_the_game",
        """CREATE TABLE new_games (
            id TEXT PRIMARY KEY,
            version INTEGER NOT NULL,
            record TEXT NOT NULL,
            updated REAL NOT NULL,
            stage TEXT NOT NULL CHECK (stage IN ('new', 'playing', 'over'))
        )""",
        "INSERT INTO new_games SELECT id, version, record, updated, stage FROM games",
        "DROP TABLE games",
        "ALTER TABLE new_games RENAME TO games",
        "CREATE INDEX unfinished_games ON games (stage, updated) WHERE stage != 'over'",
        """CREATE TABLE new_seats (
            game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
            side INTEGER NOT NULL,
            player TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
            finished REAL,
            mode TEXT,
            level TEXT,
            name TEXT,
            opponent TEXT,
            result TEXT,
            moves INTEGER,
            volleys INTEGER,
            set_aside TEXT,
            accuracy REAL,
            origin TEXT,
            forgotten INTEGER NOT NULL DEFAULT 0,
            PRIMARY KEY (game, side),
            UNIQUE (game, player)
        ) WITHOUT ROWID""",
        # What the admiral has forgotten is marked game by game, so that two histories can merge.
        """INSERT INTO new_seats
            SELECT game, side, player, finished, mode, level, name, opponent, result, moves,
                volleys, set_aside, accuracy, NULL, EXISTS (
                    SELECT 1 FROM session_values AS kept WHERE kept.player = seats.player
                    AND kept.name = 'forgotten_until' AND finished <= CAST(value AS REAL)
                )
            FROM seats""",
        "DELETE FROM session_values WHERE name = 'forgotten_until'",
        "DROP TABLE seats",
        "ALTER TABLE new_seats RENAME TO seats",
        "CREATE INDEX seats_by_player ON seats (player, finished)",
        """CREATE TRIGGER last_seat_takes_the_game AFTER DELETE ON seats BEGIN
            DELETE FROM games
            WHERE id = old.game AND NOT EXISTS (SELECT 1 FROM seats WHERE game = old.game);
        END""",
        """CREATE TRIGGER offer_moves_on AFTER UPDATE OF record ON games
        WHEN old.stage = 'new' OR new.stage = 'over' BEGIN
            UPDATE games SET version = version + 1
            WHERE id = (SELECT game FROM rematches WHERE offer = old.id);
        END""",
        """CREATE TRIGGER offer_goes AFTER DELETE ON games BEGIN
            UPDATE games SET version = version + 1
            WHERE id = (SELECT game FROM rematches WHERE offer = old.id);
        END""",
        # At a `day`'s fleet, or at that of the `challenge` game. The row outlasts its own game.
        """CREATE TABLE attempts (
            player TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
            day TEXT,
            challenge TEXT REFERENCES games ON DELETE CASCADE,
            game TEXT UNIQUE REFERENCES games ON DELETE SET NULL,
            begun REAL NOT NULL,
            finished REAL,
            name TEXT NOT NULL,
            result TEXT,
            moves INTEGER,
            UNIQUE (player, day),
            UNIQUE (challenge, player)
        )""",
        "CREATE INDEX wins_by_day ON attempts (day, moves) WHERE result = 'won'",
        """CREATE TRIGGER attempt_ends AFTER UPDATE OF result ON seats BEGIN
            UPDATE attempts SET finished = new.finished, result = new.result, moves = new.moves
            WHERE game = new.game;
        END""",
        "CREATE TABLE daily_secret (secret BLOB NOT NULL)",
        "INSERT INTO daily_secret (secret) VALUES (randomblob(32))",
        "CREATE TABLE pars (day TEXT PRIMARY KEY, par INTEGER NOT NULL) WITHOUT ROWID",
        """CREATE TABLE spare_advisers (
            player TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
            record TEXT NOT NULL
        )""",
        "CREATE INDEX spare_advisers_by_player ON spare_advisers (player)",
    ),
    (
        "CREATE TABLE probe (id INTEGER PRIMARY KEY, noise BLOB)",
        # A visit used to be noted on its device alone.
        """UPDATE players SET seen = max(
            seen, coalesce((SELECT max(used) FROM devices WHERE player = players.id), 0)
        )""",
        "CREATE TABLE clock (trusted REAL, latest REAL, doubted REAL, days INTEGER)",
        "INSERT INTO clock SELECT max(seen), max(seen), NULL, 1 FROM players",
    ),
]
