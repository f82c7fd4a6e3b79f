-- An update that passed no time because the GM asked to skip it. Undoing the skip offers its weeks.
CREATE TABLE skipped_updates (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    key      TEXT NOT NULL,
    after    INTEGER NOT NULL,
    weeks    INTEGER NOT NULL,
    PRIMARY KEY (campaign, key)
) STRICT;
