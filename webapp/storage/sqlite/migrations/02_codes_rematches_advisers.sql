-- Stores codes in place of English, and adds tables for rematches and the adviser.

-- SQLite can change a CHECK only by creating the table again.
DROP TRIGGER last_seat_takes_the_game;
CREATE TABLE new_games (
    id TEXT PRIMARY KEY,
    version INTEGER NOT NULL,
    record TEXT NOT NULL,
    updated REAL NOT NULL,
    stage TEXT NOT NULL CHECK (stage IN ('new', 'playing', 'over')),
    invitation TEXT UNIQUE
);
INSERT INTO new_games (id, version, record, updated, stage, invitation)
    SELECT id, version, record, updated, replace(stage, 'under way', 'playing'), invitation
    FROM games;
DROP TABLE games;
ALTER TABLE new_games RENAME TO games;
CREATE INDEX unfinished_games ON games (stage, updated) WHERE stage != 'over';
CREATE TRIGGER last_seat_takes_the_game AFTER DELETE ON seats BEGIN
    DELETE FROM games
    WHERE id = old.game AND NOT EXISTS (SELECT 1 FROM seats WHERE game = old.game);
END;
ALTER TABLE seats RENAME COLUMN opponent TO mode;
ALTER TABLE seats ADD COLUMN level TEXT;
UPDATE seats SET level = mode, mode = 'computer'
    WHERE mode IN ('easy', 'medium', 'hard', 'admiral');
UPDATE seats SET result = 'played' WHERE mode = 'hotseat';
UPDATE seats SET set_aside = 'mode' WHERE set_aside = 'one device';
UPDATE seats SET set_aside = 'rules' WHERE set_aside = 'other rules';
CREATE TABLE rematches (
    offer TEXT PRIMARY KEY,
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE
);
CREATE INDEX rematches_by_game ON rematches (game);
INSERT OR IGNORE INTO rematches (offer, game)
    SELECT json_extract(record, '$.rematch'), id FROM games WHERE CASE
        WHEN typeof(record) = 'text' AND json_valid(record)
        THEN json_type(record, '$.rematch') = 'text'
    END;
CREATE TABLE advisers (
    player TEXT PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    version INTEGER NOT NULL,
    record TEXT NOT NULL
);

-- A page that is still open sends its number of answers as the version. 1000 is above any of them.
INSERT INTO advisers (player, version, record)
    SELECT player, 1000, record FROM (
        SELECT player, CASE WHEN typeof(value) = 'text' AND json_valid(value)
            THEN json_extract(value, '$') END AS record
        FROM session_values WHERE name = 'adviser'
    ) WHERE json_valid(record);
DELETE FROM session_values WHERE name = 'adviser';
