-- A campaign's journal keeps its newest step, and as many before it as fit in 8 MiB.
-- A hundred steps too small to set this off come to less than 2 MiB.
CREATE TRIGGER journal_bytes AFTER INSERT ON journal WHEN length(NEW.earlier) > 16384 BEGIN
    DELETE FROM journal WHERE campaign = NEW.campaign AND revision IN (
        SELECT revision FROM (
            SELECT revision, sum(length(earlier)) OVER (ORDER BY revision DESC) AS bytes
            FROM journal WHERE campaign = NEW.campaign AND revision < NEW.revision
        ) WHERE bytes > 8388608
    );
END;

-- Format 1 set no limit here.
UPDATE campaigns SET rerolled = (
    SELECT json_group_array(value) FROM (SELECT value FROM json_each(rerolled) ORDER BY key DESC LIMIT 5000)
) WHERE json_array_length(rerolled) > 5000;
