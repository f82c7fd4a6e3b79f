-- When a district's mood was rolled, and when players were told of one. The history knows, for those of format 1.

ALTER TABLE districts ADD COLUMN mood_at INTEGER;
ALTER TABLE districts ADD COLUMN revealed_at INTEGER;

UPDATE districts SET mood_at = (
    SELECT max(at) FROM history
    WHERE campaign = districts.campaign AND district_key = districts.key AND text LIKE 'Public reaction in %'
) WHERE mood IS NOT NULL;

UPDATE districts SET revealed_at = (
    SELECT max(at) FROM history
    WHERE campaign = districts.campaign AND district_key = districts.key AND text LIKE 'Revealed the mood in %'
) WHERE revealed_mood IS NOT NULL;
