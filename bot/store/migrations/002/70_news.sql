-- Bands, the limit on shifts, and the counts that keep the writing from repeating itself.

ALTER TABLE campaigns ADD COLUMN editions INTEGER NOT NULL DEFAULT 0;
ALTER TABLE campaigns ADD COLUMN shifts_begun INTEGER NOT NULL DEFAULT 0;
ALTER TABLE campaigns ADD COLUMN tally TEXT NOT NULL DEFAULT '[]';

ALTER TABLE districts ADD COLUMN band TEXT;
ALTER TABLE districts ADD COLUMN revealed_band TEXT;
ALTER TABLE districts ADD COLUMN rolls_as TEXT NOT NULL DEFAULT '';
-- Format 1 rolled the living city's dice by name.
UPDATE districts SET rolls_as = name, band = CASE
    WHEN disorder < 4 THEN 'calm' WHEN disorder < 8 THEN 'uneasy' WHEN disorder < 16 THEN 'tense'
    WHEN disorder < 24 THEN 'boiling' ELSE 'lawless'
END;

ALTER TABLE shifts ADD COLUMN met TEXT;
ALTER TABLE shifts ADD COLUMN tally TEXT NOT NULL DEFAULT '[]';
ALTER TABLE shifts ADD COLUMN waiting_since INTEGER NOT NULL DEFAULT 0;
-- Format 1 had at most one crime of the campaign's own in each slot.
UPDATE shifts SET met = (
    SELECT json_group_array(json_object('slot', slot, 'name', name, 'lines', json(lines)))
    FROM crimes WHERE crimes.campaign = shifts.campaign
);

CREATE TABLE shift_starts (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    key      TEXT NOT NULL,
    week     INTEGER NOT NULL,
    channel  INTEGER,
    PRIMARY KEY (campaign, key)
) STRICT, WITHOUT ROWID;
