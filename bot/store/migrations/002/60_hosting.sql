-- These tables are about the host, so undo and exports leave them out.

-- The Discord application that the database belongs to. It has one row, or none while that is unknown.
CREATE TABLE application (id INTEGER NOT NULL) STRICT;

-- Format 1 did not record its application. It is the one that is in all of these servers.
CREATE TABLE expected_servers (guild INTEGER PRIMARY KEY) STRICT;
INSERT INTO expected_servers SELECT DISTINCT guild FROM campaigns
    WHERE removed_at IS NULL OR NOT EXISTS (SELECT 1 FROM campaigns WHERE removed_at IS NULL);

-- The latest days on which the bot ran. Things expire by these, so a clock that jumps ahead gains one day at most.
CREATE TABLE running_days (at INTEGER PRIMARY KEY) STRICT;

-- A schedule as it was before it followed the clock back, in case that clock is the wrong one.
CREATE TABLE rewound_schedules (
    campaign    INTEGER PRIMARY KEY REFERENCES campaigns ON DELETE CASCADE,
    at          INTEGER NOT NULL,
    due_at      INTEGER,
    last_due_at INTEGER NOT NULL,
    weeks_taken INTEGER NOT NULL
) STRICT;
