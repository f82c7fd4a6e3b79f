-- The GM's own cast, and detectives who keep their districts.

CREATE TABLE people (
    campaign     INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    key          TEXT NOT NULL,
    name         TEXT NOT NULL,
    trade        TEXT NOT NULL,
    place        TEXT NOT NULL,
    district     TEXT,
    district_key TEXT,
    notes        TEXT NOT NULL,
    was_witness  INTEGER NOT NULL,
    PRIMARY KEY (campaign, key)
) STRICT, WITHOUT ROWID;

CREATE TABLE places (
    campaign     INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    key          TEXT NOT NULL,
    name         TEXT NOT NULL,
    district     TEXT,
    district_key TEXT,
    notes        TEXT NOT NULL,
    PRIMARY KEY (campaign, key)
) STRICT, WITHOUT ROWID;

ALTER TABLE campaigns ADD COLUMN paper TEXT NOT NULL DEFAULT '';
ALTER TABLE agencies ADD COLUMN detectives TEXT NOT NULL DEFAULT '[]';
ALTER TABLE agencies ADD COLUMN staffed_at INTEGER;
ALTER TABLE districts ADD COLUMN detective INTEGER;
