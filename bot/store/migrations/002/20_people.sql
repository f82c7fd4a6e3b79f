-- Suspects, players' moves, and the story of a case.

CREATE TABLE suspects (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    key      TEXT NOT NULL,
    name     TEXT NOT NULL CHECK (length(name) BETWEEN 1 AND 60),
    player   INTEGER,
    notes    TEXT NOT NULL,
    heat     INTEGER NOT NULL CHECK (abs(heat) <= 5),
    PRIMARY KEY (campaign, key)
) STRICT, WITHOUT ROWID;

CREATE TABLE moves (
    campaign    INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    key         TEXT NOT NULL,
    case_number INTEGER NOT NULL,
    player      INTEGER NOT NULL,
    at          INTEGER NOT NULL,
    kind        TEXT NOT NULL,
    what        TEXT NOT NULL,
    total       INTEGER,
    bonus       INTEGER,
    verdict     TEXT NOT NULL CHECK (verdict IN ('waiting', 'allowed', 'refused')),
    week        INTEGER NOT NULL,
    answer      TEXT NOT NULL,
    channel     INTEGER,
    PRIMARY KEY (campaign, key),
    FOREIGN KEY (campaign, case_number) REFERENCES cases (campaign, number) DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;
CREATE INDEX moves_by_case ON moves (campaign, case_number);

ALTER TABLE campaigns ADD COLUMN tone TEXT NOT NULL DEFAULT 'wry';
ALTER TABLE campaigns ADD COLUMN shift_limit INTEGER NOT NULL DEFAULT 0;
ALTER TABLE campaigns ADD COLUMN cases_known INTEGER NOT NULL DEFAULT 0;
ALTER TABLE campaigns ADD COLUMN news_role INTEGER;

ALTER TABLE cases ADD COLUMN referred_from INTEGER;
ALTER TABLE cases ADD COLUMN cover_ups INTEGER NOT NULL DEFAULT 0;
ALTER TABLE cases ADD COLUMN ended_week INTEGER;
ALTER TABLE cases ADD COLUMN milestones TEXT NOT NULL DEFAULT '[]';
ALTER TABLE cases ADD COLUMN characters TEXT NOT NULL DEFAULT 'hunted';
ALTER TABLE cases ADD COLUMN suspects TEXT NOT NULL DEFAULT '[]';
ALTER TABLE cases ADD COLUMN suspect_keys TEXT NOT NULL DEFAULT '[]';
ALTER TABLE cases ADD COLUMN named TEXT NOT NULL DEFAULT '[]';
ALTER TABLE cases ADD COLUMN arrested TEXT NOT NULL DEFAULT '[]';
ALTER TABLE cases ADD COLUMN public_number INTEGER NOT NULL DEFAULT 0;
ALTER TABLE cases ADD COLUMN in_the_news INTEGER NOT NULL DEFAULT 0;
ALTER TABLE cases ADD COLUMN investigator TEXT NOT NULL DEFAULT '';
ALTER TABLE cases ADD COLUMN cast TEXT;
ALTER TABLE cases ADD COLUMN tone TEXT;
ALTER TABLE cases ADD COLUMN next_line TEXT NOT NULL DEFAULT '';

ALTER TABLE offers ADD COLUMN week INTEGER NOT NULL DEFAULT 0;
ALTER TABLE offers ADD COLUMN cast TEXT;
UPDATE offers SET week = (SELECT week FROM campaigns WHERE id = campaign);

UPDATE cases SET public_number = known.place, in_the_news = week > 0 OR status != 'open'
FROM (
    SELECT rowid AS id, row_number() OVER (PARTITION BY campaign ORDER BY number) AS place
    FROM cases WHERE visibility != 'secret'
) AS known
WHERE cases.rowid = known.id;
UPDATE campaigns SET cases_known = (SELECT ifnull(max(public_number), 0) FROM cases WHERE campaign = campaigns.id);

-- Format 1 did not record a referral. It made a case with another agency, and the same title, place, scene and notes.
UPDATE cases SET referred_from = same.first
FROM (
    SELECT rowid AS id, first_value(number) OVER crime AS first, first_value(agency) OVER crime AS first_agency
    FROM cases
    WINDOW crime AS (PARTITION BY campaign, title, district, json_extract(filing, '$.scene'), notes ORDER BY number)
) AS same
WHERE cases.rowid = same.id AND agency != same.first_agency;

-- A questioning that was dismissed, or whose case went cold, is no longer due.
DELETE FROM offers WHERE kind = 'question'
    AND EXISTS (SELECT 1 FROM cases WHERE campaign = offers.campaign AND number = case_number AND status = 'cold');
UPDATE cases SET questioning = 'waived' WHERE questioning = 'due'
    AND NOT EXISTS (SELECT 1 FROM offers WHERE campaign = cases.campaign AND case_number = number AND kind = 'question');

UPDATE cases SET ended_week = ending.week
FROM (
    SELECT campaign, case_number, max(week) AS week FROM history
    WHERE text GLOB '* It ends, *' OR text GLOB '*: the GM ends it, *' GROUP BY campaign, case_number
) AS ending
WHERE cases.campaign = ending.campaign AND number = ending.case_number AND status != 'open';
