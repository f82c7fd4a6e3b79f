-- A GM's own lines and modifiers.

CREATE TABLE lines (
    campaign     INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    key          TEXT NOT NULL,
    topic        TEXT NOT NULL,
    text         TEXT NOT NULL,
    district_key TEXT,
    district     TEXT,
    PRIMARY KEY (campaign, key),
    FOREIGN KEY (campaign, district_key) REFERENCES districts DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;

CREATE TABLE modifiers (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    key      TEXT NOT NULL,
    name     TEXT NOT NULL CHECK (length(name) BETWEEN 1 AND 60),
    dc       INTEGER NOT NULL CHECK (abs(dc) <= 50),
    PRIMARY KEY (campaign, key)
) STRICT, WITHOUT ROWID;
