-- Adds the turn clock, reactions, the queue for a random opponent, and rooms.

ALTER TABLE games ADD COLUMN due REAL;
ALTER TABLE games ADD COLUMN extras INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN room TEXT;
ALTER TABLE seats ADD COLUMN reaction TEXT;
ALTER TABLE seats ADD COLUMN reacted REAL;

CREATE VIEW game_pages AS SELECT id, version + extras AS version FROM games;

CREATE TABLE uptime (
    id INTEGER PRIMARY KEY,
    seen REAL NOT NULL,
    lost REAL NOT NULL
);

CREATE TABLE queue (
    id TEXT PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    version INTEGER NOT NULL,
    joined REAL NOT NULL,
    seen REAL NOT NULL,
    away INTEGER NOT NULL DEFAULT 0,
    game TEXT REFERENCES games ON DELETE CASCADE
);
CREATE INDEX queue_by_game ON queue (game);

CREATE TABLE rooms (
    id TEXT PRIMARY KEY,
    version INTEGER NOT NULL,
    code TEXT NOT NULL UNIQUE,
    host TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    preset TEXT NOT NULL,
    clock INTEGER NOT NULL,
    minutes INTEGER NOT NULL,
    locked INTEGER NOT NULL DEFAULT 0,
    ends REAL,
    updated REAL NOT NULL
);
CREATE INDEX rooms_by_host ON rooms (host);

CREATE TABLE members (
    id INTEGER PRIMARY KEY,
    room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    player TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    name TEXT NOT NULL,
    state TEXT NOT NULL DEFAULT 'playing',
    wins INTEGER NOT NULL DEFAULT 0,
    losses INTEGER NOT NULL DEFAULT 0,
    hits INTEGER NOT NULL DEFAULT 0,
    free_since REAL NOT NULL,
    seen REAL NOT NULL,
    away INTEGER NOT NULL DEFAULT 0,
    game TEXT REFERENCES games ON DELETE SET NULL,
    side INTEGER,
    opponent INTEGER,
    UNIQUE (room, player)
);
CREATE INDEX members_by_player ON members (player);
CREATE INDEX members_by_game ON members (game);
