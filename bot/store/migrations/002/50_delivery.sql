ALTER TABLE posts ADD COLUMN classic INTEGER NOT NULL DEFAULT 0;
ALTER TABLE posts ADD COLUMN outdated INTEGER NOT NULL DEFAULT 0;
ALTER TABLE posts ADD COLUMN shown TEXT;
ALTER TABLE posts ADD COLUMN redrawn_by INTEGER;
ALTER TABLE posts ADD COLUMN recipient INTEGER;

-- Nobody has accepted a reader yet, so a GM channel that has other readers holds its posts until someone does.
ALTER TABLE campaigns ADD COLUMN gm_readers TEXT NOT NULL DEFAULT '[]';

ALTER TABLE campaigns ADD COLUMN is_default INTEGER NOT NULL DEFAULT 0;
UPDATE campaigns SET is_default = 1 WHERE id IN (SELECT min(id) FROM campaigns GROUP BY guild);
CREATE UNIQUE INDEX campaigns_default ON campaigns (guild) WHERE is_default;

CREATE TABLE subscribers (
    campaign    INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    member      INTEGER NOT NULL,
    unreachable INTEGER NOT NULL,
    PRIMARY KEY (campaign, member)
) STRICT, WITHOUT ROWID;

-- A new channel or reader may be what held posts were waiting for, whether a command or an undo brought it.
CREATE TRIGGER retry_held_posts AFTER UPDATE OF news_channel, gm_channel, gm_role, gm_readers ON campaigns
BEGIN
    UPDATE posts SET next_at = 0 WHERE campaign = NEW.id AND +next_at > 0 AND problem IS NOT NULL;
END;

-- After every action the board, which is the post of revision 0, is compared with the game. After a weekly update it
-- waits a minute, to go behind the news. One that is waiting keeps its time, so that its edit dates no hidden action.
CREATE TRIGGER check_board AFTER UPDATE OF revision ON campaigns
BEGIN
    UPDATE posts SET outdated = outdated + 1,
        next_at = ifnull(next_at, iif(NEW.last_due_at > OLD.last_due_at, NEW.last_due_at + 60, 0))
    WHERE campaign = NEW.id AND revision = 0 AND NOT withdrawn;
END;
