-- One owner's request under one solver version. Jobs that repeat it share its tiles.
CREATE TABLE grids (
    id             INTEGER PRIMARY KEY AUTOINCREMENT,
    fingerprint    BLOB NOT NULL UNIQUE,
    owner          TEXT NOT NULL,
    model          TEXT NOT NULL,
    solver_version INTEGER NOT NULL,
    cells          INTEGER NOT NULL,
    bytes_per_cell INTEGER NOT NULL,
    params         TEXT NOT NULL, -- JSON
    layout         TEXT NOT NULL  -- JSON: axes, fields and the size of a tile
) STRICT;

-- Times are milliseconds since 1970.
CREATE TABLE jobs (
    number      INTEGER PRIMARY KEY AUTOINCREMENT,
    id          TEXT NOT NULL UNIQUE,
    grid        INTEGER NOT NULL REFERENCES grids,
    state       TEXT NOT NULL,
    done        INTEGER NOT NULL,
    unconverged INTEGER NOT NULL,
    created_at  INTEGER NOT NULL,
    started_at  INTEGER,
    finished_at INTEGER,
    error       TEXT -- JSON
) STRICT;
CREATE INDEX jobs_by_grid ON jobs (grid);
CREATE INDEX jobs_by_end ON jobs (finished_at);

-- A job owns the tiles of its grid that it or an earlier job computed.
CREATE TABLE tiles (
    id          INTEGER PRIMARY KEY,
    grid        INTEGER NOT NULL REFERENCES grids,
    position    INTEGER NOT NULL,
    job         INTEGER NOT NULL,
    cells       INTEGER NOT NULL,
    unconverged INTEGER NOT NULL,
    UNIQUE (grid, position)
) STRICT;

CREATE TABLE columns (
    tile  INTEGER NOT NULL REFERENCES tiles ON DELETE CASCADE,
    field INTEGER NOT NULL,
    bytes BLOB NOT NULL,
    UNIQUE (tile, field)
) STRICT;

-- Grids that have lost a job, and may hold tiles that no job owns any more.
CREATE TABLE sweepings (
    grid INTEGER PRIMARY KEY REFERENCES grids ON DELETE CASCADE
) STRICT;
