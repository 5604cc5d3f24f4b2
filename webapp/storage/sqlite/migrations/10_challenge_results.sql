-- Remembers which link began each attempt at a challenge, which results are still news, and
-- the kind of each rematch.

ALTER TABLE rematches ADD COLUMN kind TEXT;

ALTER TABLE seats ADD COLUMN link TEXT;
UPDATE seats SET link = (
    SELECT secret FROM attempts JOIN links ON links.game = attempts.challenge
    WHERE attempts.game = seats.game AND links.kind = 'challenge' AND made <= begun
    ORDER BY made DESC LIMIT 1
) WHERE game IN (SELECT game FROM attempts WHERE challenge IS NOT NULL);

ALTER TABLE attempts ADD COLUMN seen INTEGER NOT NULL DEFAULT 0;
UPDATE attempts SET seen = 1 WHERE result IS NOT NULL;
