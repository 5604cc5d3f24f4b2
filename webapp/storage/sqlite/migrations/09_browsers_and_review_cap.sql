-- Names each device's browser, caps the reviews, and drops what the purge no longer needs.

DROP TABLE clock;
DROP INDEX devices_by_age;
ALTER TABLE devices ADD COLUMN browser TEXT;
ALTER TABLE devices ADD COLUMN system TEXT;
ALTER TABLE links ADD COLUMN made_by TEXT;

DELETE FROM reviews WHERE rowid IN (
    SELECT rowid FROM (
        SELECT rowid, sum(max(length(figures), 8000)) OVER (ORDER BY rowid DESC) AS total
        FROM reviews
    ) WHERE total > 20000000
);

-- Release 1.1.0 left forgotten and deleted fleets in the games that were in progress.
UPDATE games SET record = json_replace(record, '$.seats[1].fleets_seen', json('[]'))
WHERE stage != 'over' AND typeof(record) = 'text' AND json_valid(record) AND NOT EXISTS (
    SELECT 1 FROM seats AS own JOIN seats AS past USING (player)
    WHERE own.game = games.id AND past.mode = 'computer' AND NOT past.forgotten
);
