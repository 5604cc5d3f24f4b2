-- Adds idempotency keys, and records who offered or ended a rematch.

CREATE TABLE receipts (
    player TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    form TEXT NOT NULL,
    location TEXT NOT NULL,
    PRIMARY KEY (player, form)
);
ALTER TABLE rematches ADD COLUMN offered_by INTEGER;
ALTER TABLE rematches ADD COLUMN ended_by INTEGER;
CREATE TRIGGER offer_moves_on AFTER UPDATE OF record ON games
WHEN old.stage = 'new' OR new.stage = 'over' BEGIN
    UPDATE games SET version = version + 1
    WHERE id = (SELECT game FROM rematches WHERE offer = old.id);
END;
CREATE TRIGGER offer_goes AFTER DELETE ON games BEGIN
    UPDATE games SET version = version + 1
    WHERE id = (SELECT game FROM rematches WHERE offer = old.id);
END;
