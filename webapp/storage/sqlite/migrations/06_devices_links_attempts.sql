-- Adds linked devices, secret links, the daily fleet and challenges.

CREATE TABLE devices (
    id TEXT PRIMARY KEY,
    player TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    used REAL NOT NULL
) WITHOUT ROWID;
CREATE INDEX devices_by_player ON devices (player);
CREATE INDEX devices_by_age ON devices (used);

-- Until this version, a player's id was the hash of their only cookie.
INSERT INTO devices (id, player, used) SELECT id, id, seen FROM players;
CREATE TABLE links (
    secret TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    game TEXT REFERENCES games ON DELETE CASCADE,
    side INTEGER,
    player TEXT REFERENCES players ON DELETE CASCADE,
    made REAL NOT NULL,
    ends REAL,
    ended_as TEXT,
    FOREIGN KEY (game, side) REFERENCES seats ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX links_by_target ON links (game, side, player);
CREATE INDEX links_by_player ON links (player) WHERE player IS NOT NULL;
CREATE INDEX links_by_end ON links (ends) WHERE ends IS NOT NULL;
INSERT INTO links (secret, kind, game, made)
    SELECT invitation, 'invitation', id, updated FROM games WHERE invitation IS NOT NULL;
INSERT INTO links (secret, kind, game, side, made)
    SELECT share, 'share', game, side, coalesce(finished, 0) FROM seats
    WHERE share IS NOT NULL;

-- SQLite can drop a UNIQUE column only by creating the table and its triggers again.
DROP TRIGGER last_seat_takes_the_game;
CREATE TABLE new_games (
    id TEXT PRIMARY KEY,
    version INTEGER NOT NULL,
    record TEXT NOT NULL,
    updated REAL NOT NULL,
    stage TEXT NOT NULL CHECK (stage IN ('new', 'playing', 'over'))
);
INSERT INTO new_games SELECT id, version, record, updated, stage FROM games;
DROP TABLE games;
ALTER TABLE new_games RENAME TO games;
CREATE INDEX unfinished_games ON games (stage, updated) WHERE stage != 'over';
CREATE TABLE new_seats (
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
) WITHOUT ROWID;

-- Each forgotten game gets its own mark, so that two players' histories can be merged.
INSERT INTO new_seats
    SELECT game, side, player, finished, mode, level, name, opponent, result, moves,
        volleys, set_aside, accuracy, NULL, EXISTS (
            SELECT 1 FROM session_values AS kept WHERE kept.player = seats.player
            AND kept.name = 'forgotten_until' AND finished <= CAST(value AS REAL)
        )
    FROM seats;
DELETE FROM session_values WHERE name = 'forgotten_until';
DROP TABLE seats;
ALTER TABLE new_seats RENAME TO seats;
CREATE INDEX seats_by_player ON seats (player, finished);
CREATE TRIGGER last_seat_takes_the_game AFTER DELETE ON seats BEGIN
    DELETE FROM games
    WHERE id = old.game AND NOT EXISTS (SELECT 1 FROM seats WHERE game = old.game);
END;
CREATE TRIGGER offer_moves_on AFTER UPDATE OF record ON games
WHEN old.stage = 'new' OR new.stage = 'over' BEGIN
    UPDATE games SET version = version + 1
    WHERE id = (SELECT game FROM rematches WHERE offer = old.id);
END;
CREATE TRIGGER offer_goes AFTER DELETE ON games BEGIN
    UPDATE games SET version = version + 1
    WHERE id = (SELECT game FROM rematches WHERE offer = old.id);
END;
CREATE TABLE attempts (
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
);
CREATE INDEX wins_by_day ON attempts (day, moves) WHERE result = 'won';
CREATE TRIGGER attempt_ends AFTER UPDATE OF result ON seats BEGIN
    UPDATE attempts SET finished = new.finished, result = new.result, moves = new.moves
    WHERE game = new.game;
END;
CREATE TABLE daily_secret (secret BLOB NOT NULL);
INSERT INTO daily_secret (secret) VALUES (randomblob(32));
CREATE TABLE pars (day TEXT PRIMARY KEY, par INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE spare_advisers (
    player TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    record TEXT NOT NULL
);
CREATE INDEX spare_advisers_by_player ON spare_advisers (player);
