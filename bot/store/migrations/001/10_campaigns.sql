-- Times are seconds since 1970, UTC. Every table but the first belongs to a campaign and goes when it does.

CREATE TABLE campaigns (
    id               INTEGER PRIMARY KEY AUTOINCREMENT,
    key              TEXT NOT NULL UNIQUE,
    guild            INTEGER NOT NULL,
    name             TEXT NOT NULL CHECK (length(name) BETWEEN 1 AND 60),
    week             INTEGER NOT NULL CHECK (week >= 0),
    seed             TEXT NOT NULL,
    cases_filed      INTEGER NOT NULL CHECK (cases_filed >= 0),
    rules            TEXT NOT NULL,
    starter          TEXT,
    gm_role          INTEGER,
    gm_channel       INTEGER,
    news_channel     INTEGER CHECK (news_channel != gm_channel),
    day              TEXT NOT NULL,
    time             TEXT NOT NULL,
    zone             TEXT NOT NULL,
    mode             TEXT NOT NULL CHECK (mode IN ('auto', 'ask', 'manual')),
    weeks_per_update INTEGER NOT NULL CHECK (weeks_per_update BETWEEN 1 AND 104),
    started          INTEGER NOT NULL,
    skip_after       INTEGER,
    weeks_answered   INTEGER NOT NULL CHECK (weeks_answered <= weeks_asked),
    weeks_asked      INTEGER NOT NULL,
    rerolled         TEXT NOT NULL,
    revision         INTEGER NOT NULL,
    due_at           INTEGER,
    last_due_at      INTEGER NOT NULL,
    removed_at       INTEGER,
    UNIQUE (guild, name)
) STRICT;
CREATE INDEX campaigns_due ON campaigns (due_at) WHERE due_at IS NOT NULL AND removed_at IS NULL;
CREATE INDEX campaigns_removed ON campaigns (removed_at) WHERE removed_at IS NOT NULL;

CREATE TABLE bindings (
    campaign   INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    channel    INTEGER NOT NULL,
    precedence INTEGER NOT NULL,
    PRIMARY KEY (campaign, channel)
) STRICT, WITHOUT ROWID;

CREATE TABLE districts (
    campaign       INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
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
    PRIMARY KEY (campaign, name)
) STRICT, WITHOUT ROWID;

CREATE TABLE crimes (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    slot     TEXT NOT NULL,
    name     TEXT NOT NULL CHECK (length(name) BETWEEN 1 AND 60),
    lines    TEXT NOT NULL,
    PRIMARY KEY (campaign, slot)
) STRICT, WITHOUT ROWID;

CREATE TABLE shifts (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    key      TEXT NOT NULL,
    district TEXT NOT NULL,
    number   INTEGER NOT NULL,
    pool     TEXT NOT NULL,
    crimes   TEXT NOT NULL,
    spots    TEXT NOT NULL,
    activity TEXT NOT NULL,
    pace     TEXT,
    outcomes TEXT NOT NULL,
    channel  INTEGER,
    actor    INTEGER,
    PRIMARY KEY (campaign, key),
    UNIQUE (campaign, channel),
    FOREIGN KEY (campaign, district) REFERENCES districts DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;

CREATE TABLE agencies (
    campaign    INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    name        TEXT NOT NULL CHECK (length(name) BETWEEN 1 AND 60),
    investigate TEXT NOT NULL,
    gather      TEXT NOT NULL,
    size        TEXT NOT NULL,
    unwieldy    INTEGER NOT NULL CHECK (abs(unwieldy) <= 6),
    efficiency  TEXT NOT NULL,
    corruption  TEXT NOT NULL,
    reputation  TEXT NOT NULL,
    seniority   INTEGER NOT NULL,
    PRIMARY KEY (campaign, name)
) STRICT, WITHOUT ROWID;

CREATE TABLE standings (
    campaign   INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    agency     TEXT NOT NULL,
    district   TEXT NOT NULL,
    reputation TEXT NOT NULL,
    PRIMARY KEY (campaign, agency, district),
    FOREIGN KEY (campaign, agency) REFERENCES agencies DEFERRABLE INITIALLY DEFERRED,
    FOREIGN KEY (campaign, district) REFERENCES districts DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;

-- A case outlives its district and its agency, so it holds their names and no reference.
CREATE TABLE cases (
    campaign           INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    number             INTEGER NOT NULL CHECK (number >= 1),
    key                TEXT NOT NULL,
    title              TEXT NOT NULL CHECK (length(title) BETWEEN 1 AND 100),
    visibility         TEXT NOT NULL CHECK (visibility IN ('secret', 'rumours', 'public')),
    district           TEXT,
    agency             TEXT NOT NULL,
    status             TEXT NOT NULL CHECK (status IN ('open', 'solved', 'suspected', 'cold', 'arrested')),
    investigate        INTEGER NOT NULL CHECK (abs(investigate) <= 999),
    gather             INTEGER NOT NULL CHECK (abs(gather) <= 999),
    dc                 INTEGER NOT NULL CHECK (abs(dc) <= 999),
    length             INTEGER NOT NULL CHECK (length BETWEEN 1 AND 520),
    week               INTEGER NOT NULL CHECK (week BETWEEN 0 AND length),
    cuts               INTEGER NOT NULL CHECK (cuts >= 0),
    investigate_passed INTEGER NOT NULL,
    gather_passed      INTEGER NOT NULL,
    questioning        TEXT NOT NULL,
    arrest_earned      INTEGER NOT NULL,
    meet_or_beat       INTEGER NOT NULL,
    strict_clock       INTEGER NOT NULL,
    notes              TEXT NOT NULL CHECK (length(notes) <= 1500),
    filing             TEXT NOT NULL,
    UNIQUE (campaign, number),
    UNIQUE (campaign, key)
) STRICT;
CREATE INDEX cases_by_status ON cases (campaign, status, number);

CREATE TABLE rolls (
    campaign    INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    case_number INTEGER NOT NULL,
    week        INTEGER NOT NULL CHECK (week >= 1),
    skill       TEXT NOT NULL,
    d20         INTEGER NOT NULL CHECK (d20 BETWEEN 1 AND 20),
    bonus       INTEGER NOT NULL,
    dc          INTEGER NOT NULL,
    passed      INTEGER NOT NULL,
    PRIMARY KEY (campaign, case_number, week),
    FOREIGN KEY (campaign, case_number) REFERENCES cases (campaign, number) DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;

CREATE TABLE offers (
    campaign    INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    key         TEXT NOT NULL,
    kind        TEXT NOT NULL,
    at          INTEGER NOT NULL,
    title       TEXT NOT NULL,
    district    TEXT,
    case_number INTEGER,
    amount      INTEGER NOT NULL,
    PRIMARY KEY (campaign, kind, key)
) STRICT, WITHOUT ROWID;

CREATE TABLE history (
    campaign    INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    revision    INTEGER NOT NULL,
    position    INTEGER NOT NULL,
    at          INTEGER NOT NULL,
    actor       INTEGER,
    week        INTEGER NOT NULL,
    text        TEXT NOT NULL,
    district    TEXT,
    case_number INTEGER,
    disorder    INTEGER,
    local       INTEGER NOT NULL,
    PRIMARY KEY (campaign, revision, position)
) STRICT, WITHOUT ROWID;

-- The tables below stay outside undo.

CREATE TABLE pending (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    key      TEXT NOT NULL,
    kind     TEXT NOT NULL,
    at       INTEGER NOT NULL,
    body     BLOB NOT NULL,
    UNIQUE (campaign, key)
) STRICT;

CREATE TABLE posts (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign  INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    revision  INTEGER NOT NULL,
    key       TEXT NOT NULL,
    at        INTEGER NOT NULL,
    audience  TEXT NOT NULL CHECK (audience IN ('players', 'gm', 'channel')),
    kind      TEXT NOT NULL,
    next_at   INTEGER,
    channel   INTEGER,
    tried_at  INTEGER,
    message   INTEGER,
    failures  INTEGER NOT NULL,
    problem   TEXT,
    withdrawn INTEGER NOT NULL,
    body      BLOB NOT NULL
) STRICT;
CREATE INDEX posts_by_revision ON posts (campaign, revision);
CREATE INDEX posts_due ON posts (next_at) WHERE next_at IS NOT NULL;

CREATE TABLE journal (
    campaign    INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    revision    INTEGER NOT NULL,
    at          INTEGER NOT NULL,
    actor       INTEGER,
    summary     TEXT NOT NULL,
    weeks       INTEGER NOT NULL,
    by_manager  INTEGER NOT NULL,
    earlier     BLOB NOT NULL,
    UNIQUE (campaign, revision)
) STRICT;

-- Undo goes 100 changes deep.
CREATE TRIGGER journal_depth AFTER INSERT ON journal BEGIN
    DELETE FROM journal WHERE campaign = NEW.campaign AND revision <= (
        SELECT revision FROM journal WHERE campaign = NEW.campaign ORDER BY revision DESC LIMIT 1 OFFSET 100
    );
END;
