-- Drops the triggers, whose work is done in Python, and updates remembered setups.

DROP TRIGGER last_seat_takes_the_game;
DROP TRIGGER offer_moves_on;
DROP TRIGGER offer_goes;
DROP TRIGGER attempt_ends;

-- A setup that release 1.0.0 remembered has the checkbox `shoot_again` in place of `turn`.
-- CASE makes sure that the JSON functions never see damaged JSON, which would stop them.
UPDATE session_values SET value = CASE
    WHEN lower(trim(json_extract(value, '$.shoot_again'), char(9, 10, 11, 12, 13, 32)))
        IN ('', '0', 'false', 'n', 'no', 'off')
    THEN json_remove(value, '$.shoot_again')
    ELSE json_set(json_remove(value, '$.shoot_again'), '$.turn', 'again')
END
WHERE name = 'setup' AND CASE
    WHEN typeof(value) = 'text' AND json_valid(value)
    THEN json_type(value, '$.shoot_again') = 'text'
END;
