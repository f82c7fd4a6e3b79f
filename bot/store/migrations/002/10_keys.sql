-- Districts, agencies and crimes get keys that never change, and other records refer to those.
-- A record keeps a copy of the name beside the key, which follows every rename.

CREATE TABLE new_districts (
    campaign       INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    key            TEXT NOT NULL,
    name           TEXT NOT NULL CHECK (length(name) BETWEEN 1 AND 60),
    size           TEXT NOT NULL CHECK (size IN ('small', 'medium', 'large')),
    crime_rate     TEXT NOT NULL CHECK (crime_rate IN ('orderly', 'regular', 'slum')),
    extra_dice     INTEGER NOT NULL CHECK (abs(extra_dice) <= 10),
    disorder       INTEGER NOT NULL CHECK (abs(disorder) <= 999),
    unrest         INTEGER NOT NULL,
    locale         TEXT,
    mood           TEXT,
    revealed_mood  TEXT,
    shifts_walked  INTEGER NOT NULL,
    patrolled_week INTEGER,
    description    TEXT NOT NULL DEFAULT '',
    notes          TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (campaign, key)
) STRICT, WITHOUT ROWID;
INSERT INTO new_districts
SELECT campaign, key_for(name), name, size, crime_rate, extra_dice, disorder, unrest, locale, mood, revealed_mood,
       shifts_walked, patrolled_week, '', ''
FROM districts;

CREATE TABLE new_agencies (
    campaign    INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    key         TEXT NOT NULL,
    name        TEXT NOT NULL CHECK (length(name) BETWEEN 1 AND 60),
    investigate TEXT NOT NULL,
    gather      TEXT NOT NULL,
    size        TEXT NOT NULL,
    unwieldy    INTEGER NOT NULL CHECK (abs(unwieldy) <= 6),
    efficiency  TEXT NOT NULL,
    corruption  TEXT NOT NULL,
    reputation  TEXT NOT NULL,
    seniority   INTEGER NOT NULL,
    PRIMARY KEY (campaign, key)
) STRICT, WITHOUT ROWID;
INSERT INTO new_agencies
SELECT campaign, key_for(name), name, investigate, gather, size, unwieldy, efficiency, corruption, reputation, seniority
FROM agencies;

CREATE TABLE new_standings (
    campaign     INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    agency_key   TEXT NOT NULL,
    agency       TEXT NOT NULL,
    district_key TEXT NOT NULL,
    district     TEXT NOT NULL,
    reputation   TEXT NOT NULL,
    PRIMARY KEY (campaign, agency_key, district_key),
    FOREIGN KEY (campaign, agency_key) REFERENCES agencies DEFERRABLE INITIALLY DEFERRED,
    FOREIGN KEY (campaign, district_key) REFERENCES districts DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;
INSERT INTO new_standings
SELECT campaign, key_for(agency), agency, key_for(district), district, reputation FROM standings;

CREATE TABLE new_crimes (
    campaign     INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    key          TEXT NOT NULL,
    slot         TEXT NOT NULL,
    name         TEXT NOT NULL CHECK (length(name) BETWEEN 1 AND 60),
    lines        TEXT NOT NULL,
    district_key TEXT,
    district     TEXT,
    PRIMARY KEY (campaign, key),
    FOREIGN KEY (campaign, district_key) REFERENCES districts DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;
INSERT INTO new_crimes SELECT campaign, key_for(slot), slot, name, lines, NULL, NULL FROM crimes;

CREATE TABLE new_shifts (
    campaign     INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    key          TEXT NOT NULL,
    district_key TEXT NOT NULL,
    district     TEXT NOT NULL,
    number       INTEGER NOT NULL,
    pool         TEXT NOT NULL,
    crimes       TEXT NOT NULL,
    spots        TEXT NOT NULL,
    activity     TEXT NOT NULL,
    pace         TEXT,
    outcomes     TEXT NOT NULL,
    channel      INTEGER,
    actor        INTEGER,
    PRIMARY KEY (campaign, key),
    UNIQUE (campaign, channel),
    FOREIGN KEY (campaign, district_key) REFERENCES districts DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;
INSERT INTO new_shifts
SELECT campaign, key, key_for(district), district, number, pool, crimes, spots, activity, pace, outcomes, channel, actor
FROM shifts;

DROP TABLE shifts;
DROP TABLE crimes;
DROP TABLE standings;
DROP TABLE agencies;
DROP TABLE districts;
ALTER TABLE new_districts RENAME TO districts;
ALTER TABLE new_agencies RENAME TO agencies;
ALTER TABLE new_standings RENAME TO standings;
ALTER TABLE new_crimes RENAME TO crimes;
ALTER TABLE new_shifts RENAME TO shifts;

ALTER TABLE cases ADD COLUMN district_key TEXT;
ALTER TABLE cases ADD COLUMN agency_key TEXT;
UPDATE cases SET district_key = key_for(district), agency_key = key_for(agency);
ALTER TABLE offers ADD COLUMN district_key TEXT;
UPDATE offers SET district_key = key_for(district);
ALTER TABLE history ADD COLUMN district_key TEXT;
UPDATE history SET district_key = key_for(district) WHERE district IS NOT NULL;
UPDATE pending SET body = CAST(json_quote(key_for(CAST(body AS TEXT))) AS BLOB) WHERE kind = 'removal';

-- The undo buttons of format 1 carry no key.
ALTER TABLE journal ADD COLUMN key TEXT NOT NULL DEFAULT '';
UPDATE journal SET earlier = undo_with_keys(earlier);

ALTER TABLE posts ADD COLUMN set_aside_by INTEGER;
