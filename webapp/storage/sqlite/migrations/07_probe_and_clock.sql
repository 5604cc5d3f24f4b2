-- Adds the tables for the health check and for the purge's clock.

CREATE TABLE probe (id INTEGER PRIMARY KEY, noise BLOB);

-- Until this version, a visit was recorded only on its device.
UPDATE players SET seen = max(
    seen, coalesce((SELECT max(used) FROM devices WHERE player = players.id), 0)
);
CREATE TABLE clock (trusted REAL, latest REAL, doubted REAL, days INTEGER);
INSERT INTO clock SELECT max(seen), max(seen), NULL, 1 FROM players;
