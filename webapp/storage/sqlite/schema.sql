-- The whole schema. A new database is created from this file.
--
-- To change the schema, edit this file and add the next numbered file to `migrations`. Never edit
-- a migration that has been released. A test checks that both ways give the same schema.
--
-- Give a row that belongs to a player or a game a foreign key with ON DELETE CASCADE. Merging and
-- purging follow those keys. A player is never purged while they have a row in a new table.
--
-- Times are seconds since 1970, and days are UTC dates such as '2027-01-04'.

-- A person, with one or more browsers. The row is created when they first store something.
CREATE TABLE players (
    id TEXT PRIMARY KEY,
    -- The time of a recent visit. It is updated on each day with a visit.
    seen REAL NOT NULL
) WITHOUT ROWID;
CREATE INDEX players_by_age ON players (seen);

-- A browser, and the player whom its cookie identifies.
CREATE TABLE devices (
    -- A hash of the cookie, so that nobody can take over a session with a copy of the database.
    id TEXT PRIMARY KEY,
    player TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    -- The time of the last visit, to within ten minutes.
    used REAL NOT NULL,
    -- Such as 'Firefox' and 'Android'. NULL if unknown.
    browser TEXT,
    system TEXT
) WITHOUT ROWID;
CREATE INDEX devices_by_player ON devices (player);

-- The small values in Flask's `session`, such as the last setup.
CREATE TABLE session_values (
    player TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    name TEXT NOT NULL,
    -- JSON.
    value TEXT NOT NULL,
    PRIMARY KEY (player, name)
);

-- The idempotency keys of a player's latest forms.
CREATE TABLE receipts (
    player TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    -- Identifies the form's key and fields.
    form TEXT NOT NULL,
    -- The address that the form redirected to.
    location TEXT NOT NULL,
    PRIMARY KEY (player, form)
);

-- A game of any mode. It is deleted with its last seat: see games/deleting.py.
CREATE TABLE games (
    id TEXT PRIMARY KEY,
    -- Goes up with each change to the game, or to the state of its rematch.
    version INTEGER NOT NULL,
    -- The setup and the shots, as JSON: see games/record_format.py.
    record TEXT NOT NULL,
    -- The time when the record was last written.
    updated REAL NOT NULL,
    -- A game is 'new' until its first shot.
    stage TEXT NOT NULL CHECK (stage IN ('new', 'playing', 'over')),
    -- The uptime at which the game's clock runs out. NULL if no clock is running.
    due REAL,
    -- Counts the changes that are not moves, such as reactions. They must not make a shot stale.
    extras INTEGER NOT NULL DEFAULT 0,
    -- The room that made the game. It is not a foreign key, because the game outlives the room.
    room TEXT
);
CREATE INDEX unfinished_games ON games (stage, updated) WHERE stage != 'over';

-- A player's place in a game. The computer has no row, and a game on a shared device has one row.
-- The columns from `finished` to `origin` are NULL until the game ends. They let the history be
-- listed without replaying any game. games/summaries.py defines their codes.
CREATE TABLE seats (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    -- 0 for the player who made the game, and 1 for the other.
    side INTEGER NOT NULL,
    player TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    -- The time when the game ended.
    finished REAL,
    mode TEXT,
    -- The computer's level, if the opponent was the computer.
    level TEXT,
    -- The names that this side and the other side gave. They may be empty.
    name TEXT,
    opponent TEXT,
    -- 'won', 'lost', 'closed', or 'played' on a shared device.
    result TEXT,
    -- The number of shots that this side fired.
    moves INTEGER,
    -- The number of volleys that this side fired, only in a salvo game.
    volleys INTEGER,
    -- Why the game does not count in the player's records. NULL if it counts.
    set_aside TEXT,
    -- A percentage. NULL until the game has been reviewed.
    accuracy REAL,
    -- 'daily', 'practice', 'challenge', or NULL for any other game.
    origin TEXT,
    -- 1 if the player has told the admiral to forget this game.
    forgotten INTEGER NOT NULL DEFAULT 0,
    -- For an attempt at a challenge, the secret of the link that began it.
    link TEXT,
    -- The code of this side's latest reaction, and the time when it was sent.
    reaction TEXT,
    reacted REAL,
    PRIMARY KEY (game, side),
    UNIQUE (game, player)
) WITHOUT ROWID;
CREATE INDEX seats_by_player ON seats (player, finished);

-- A rematch that was offered between two browsers, or begun in one.
CREATE TABLE rematches (
    -- The id of the new game. It is not a foreign key, because the row stays if that game goes.
    offer TEXT PRIMARY KEY,
    -- The finished game.
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    -- The side that made the offer. Release 1.0.0 did not store it.
    offered_by INTEGER,
    -- The side that withdrew or declined the offer, if either did.
    ended_by INTEGER,
    -- In one browser, the player's choice: 'new', 'same' (the fleet) or 'move_up'. NULL for an offer.
    kind TEXT
);
CREATE INDEX rematches_by_game ON rematches (game);

-- A game's pages show more than the game, and wait for a change to this version.
CREATE VIEW game_pages AS SELECT id, version + extras AS version FROM games;

-- One row, from which the server's uptime is derived: see uptime.py.
CREATE TABLE uptime (
    id INTEGER PRIMARY KEY,
    -- The last time when the server is known to have been up.
    seen REAL NOT NULL,
    -- The seconds for which it has been down, in all.
    lost REAL NOT NULL
);

-- A player who wants a random opponent, or has been given one.
CREATE TABLE queue (
    id TEXT PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    -- Goes up when the player is paired.
    version INTEGER NOT NULL,
    -- The uptime when the player joined, and when their page last asked for news.
    joined REAL NOT NULL,
    seen REAL NOT NULL,
    -- Why the player is not on the waiting page, if that is known: see pairing/presence.py.
    away INTEGER NOT NULL DEFAULT 0,
    -- NULL while the player waits. The row is deleted when this game ends.
    game TEXT REFERENCES games ON DELETE CASCADE
);
CREATE INDEX queue_by_game ON queue (game);

-- A tournament for the people who have its link or its code.
CREATE TABLE rooms (
    -- The secret in the room's address.
    id TEXT PRIMARY KEY,
    -- Goes up with each change to the room or to its standings.
    version INTEGER NOT NULL,
    code TEXT NOT NULL UNIQUE,
    host TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    -- The name of the rules, the seconds for a turn, and the length of the tournament.
    preset TEXT NOT NULL,
    clock INTEGER NOT NULL,
    minutes INTEGER NOT NULL,
    locked INTEGER NOT NULL DEFAULT 0,
    -- The uptime at which the tournament ends. NULL until it begins.
    ends REAL,
    -- The time of the last change.
    updated REAL NOT NULL
);
CREATE INDEX rooms_by_host ON rooms (host);

-- A player in a room. The score is kept here, because a player can delete their games.
CREATE TABLE members (
    id INTEGER PRIMARY KEY,
    room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    player TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    name TEXT NOT NULL,
    -- 'playing', 'paused' or 'removed'.
    state TEXT NOT NULL DEFAULT 'playing',
    wins INTEGER NOT NULL DEFAULT 0,
    losses INTEGER NOT NULL DEFAULT 0,
    hits INTEGER NOT NULL DEFAULT 0,
    -- The uptime since which the member has had no game, and when their page last asked for news.
    free_since REAL NOT NULL,
    seen REAL NOT NULL,
    -- Why the player is not on the waiting page, if that is known: see pairing/presence.py.
    away INTEGER NOT NULL DEFAULT 0,
    -- The member's game in progress, and their side in it.
    game TEXT REFERENCES games ON DELETE SET NULL,
    side INTEGER,
    -- The id of the member whom they play, or played last.
    opponent INTEGER,
    UNIQUE (room, player)
);
CREATE INDEX members_by_player ON members (player);
CREATE INDEX members_by_game ON members (game);

-- A cache of the review of one side's shots. The oldest rows go when it passes its size limit.
CREATE TABLE reviews (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    side INTEGER NOT NULL,
    -- The version of the calculation. A review of another version is calculated again.
    method INTEGER NOT NULL,
    -- Lines of JSON, compressed with zlib: see games/reviews.py.
    figures BLOB NOT NULL,
    PRIMARY KEY (game, side)
);

-- A secret link. Its target is a game, one seat of a game, or a player.
CREATE TABLE links (
    -- For a device link or a recovery link, only a hash of the secret.
    secret TEXT PRIMARY KEY,
    -- 'invitation', 'share', 'challenge', 'watch', 'device' or 'recovery'.
    kind TEXT NOT NULL,
    game TEXT REFERENCES games ON DELETE CASCADE,
    side INTEGER,
    player TEXT REFERENCES players ON DELETE CASCADE,
    -- The time when the link was made.
    made REAL NOT NULL,
    -- The time when the link stops working, or stopped. NULL if it has no time limit.
    ends REAL,
    -- 'used' or 'ended' if the link was stopped before it expired.
    ended_as TEXT,
    -- For a device link or a recovery link, the device that made it.
    made_by TEXT,
    FOREIGN KEY (game, side) REFERENCES seats ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX links_by_target ON links (game, side, player);
CREATE INDEX links_by_player ON links (player) WHERE player IS NOT NULL;
CREATE INDEX links_by_end ON links (ends) WHERE ends IS NOT NULL;

-- A player's only attempt at a daily fleet or a challenge. Either `day` or `challenge` is set.
CREATE TABLE attempts (
    player TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    day TEXT,
    -- The challenger's game.
    challenge TEXT REFERENCES games ON DELETE CASCADE,
    -- The attempt's own game. The row stays if that game goes, to prevent a second attempt.
    game TEXT UNIQUE REFERENCES games ON DELETE SET NULL,
    begun REAL NOT NULL,
    -- `finished`, `result` and `moves` are copied from the seat when the game ends.
    finished REAL,
    -- The name in a challenge's list of scores.
    name TEXT NOT NULL,
    result TEXT,
    moves INTEGER,
    -- 1 once the challenger has been shown the result.
    seen INTEGER NOT NULL DEFAULT 0,
    UNIQUE (player, day),
    UNIQUE (challenge, player)
);
CREATE INDEX wins_by_day ON attempts (day, moves) WHERE result = 'won';

-- A player's current game with the adviser.
CREATE TABLE advisers (
    player TEXT PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    -- Goes up with each change, including Undo and a new game, so it never repeats.
    version INTEGER NOT NULL,
    -- JSON: see games/record_format.py.
    record TEXT NOT NULL
);

-- A player's other games with the adviser. They come from merging two players who each had one.
CREATE TABLE spare_advisers (
    player TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    record TEXT NOT NULL
);
CREATE INDEX spare_advisers_by_player ON spare_advisers (player);

-- One row: the secret from which every daily fleet is derived.
CREATE TABLE daily_secret (secret BLOB NOT NULL);
INSERT INTO daily_secret (secret) VALUES (randomblob(32));

-- A cache of each daily fleet's par, which is the admiral's mean number of shots.
CREATE TABLE pars (day TEXT PRIMARY KEY, par INTEGER NOT NULL) WITHOUT ROWID;

-- The health check writes one row of random bytes here, to prove that writing works.
CREATE TABLE probe (id INTEGER PRIMARY KEY, noise BLOB);
