ALTER TABLE posts ADD COLUMN classic INTEGER NOT NULL DEFAULT 0;

-- Nobody has accepted a reader yet, so a GM channel that has other readers holds its posts until someone does.
ALTER TABLE campaigns ADD COLUMN gm_readers TEXT NOT NULL DEFAULT '[]';

ALTER TABLE campaigns ADD COLUMN is_default INTEGER NOT NULL DEFAULT 0;
UPDATE campaigns SET is_default = 1 WHERE id IN (SELECT min(id) FROM campaigns GROUP BY guild);
CREATE UNIQUE INDEX campaigns_default ON campaigns (guild) WHERE is_default;
