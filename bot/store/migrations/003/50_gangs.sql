-- Gangs, squads, and a quieter desk.

CREATE TABLE gangs (
    campaign     INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    key          TEXT NOT NULL,
    name         TEXT NOT NULL,
    turf         TEXT NOT NULL,
    turf_keys    TEXT NOT NULL,
    members      TEXT NOT NULL,
    member_keys  TEXT NOT NULL,
    met          TEXT NOT NULL,
    scheme       TEXT NOT NULL,
    notes        TEXT NOT NULL,
    progress     INTEGER NOT NULL,
    strikes      INTEGER NOT NULL,
    is_paused    INTEGER NOT NULL,
    is_broken    INTEGER NOT NULL,
    is_known     INTEGER NOT NULL,
    is_warned_of INTEGER NOT NULL,
    warned_scheme INTEGER,
    untold       TEXT NOT NULL,
    origin       TEXT NOT NULL,
    PRIMARY KEY (campaign, key)
) STRICT, WITHOUT ROWID;

ALTER TABLE campaigns ADD COLUMN patrols TEXT NOT NULL DEFAULT '[]';
ALTER TABLE shifts ADD COLUMN squad TEXT NOT NULL DEFAULT '[]';
ALTER TABLE offers ADD COLUMN gang TEXT;
ALTER TABLE offers ADD COLUMN gang_key TEXT;
ALTER TABLE offers ADD COLUMN hook TEXT NOT NULL DEFAULT '';
ALTER TABLE offers ADD COLUMN is_on_desk INTEGER NOT NULL DEFAULT 1;

-- A waiting raid's post shows what it would do to a scheme.
CREATE TRIGGER scheme_changed AFTER UPDATE OF progress ON gangs BEGIN
    INSERT INTO changed SELECT campaign, key FROM moves
    WHERE campaign = NEW.campaign AND verdict = 'waiting' AND kind = 'raid';
END;
