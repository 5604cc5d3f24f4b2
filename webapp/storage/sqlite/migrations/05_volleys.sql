-- Adds the number of volleys, for salvo games.

ALTER TABLE seats ADD COLUMN volleys INTEGER;
