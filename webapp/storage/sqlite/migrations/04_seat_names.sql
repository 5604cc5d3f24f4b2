-- Copies the players' names from each finished game's record to its seats.

ALTER TABLE seats ADD COLUMN name TEXT;
ALTER TABLE seats ADD COLUMN opponent TEXT;
UPDATE seats SET (name, opponent) = (
    SELECT json_extract(record, '$.names[' || side || ']'),
        json_extract(record, '$.names[' || (1 - side) || ']')
    FROM games WHERE id = game AND typeof(record) = 'text' AND json_valid(record)
) WHERE finished IS NOT NULL;
