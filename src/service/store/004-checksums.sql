-- CRC-32s, which the migration goes on to compute. A tile has four bytes for each of its columns.
ALTER TABLE tiles ADD COLUMN checksums BLOB;
ALTER TABLE grids ADD COLUMN checksum INTEGER;
-- From here on, a tile that was found damaged has a negative position and no cells.

ALTER TABLE jobs DROP COLUMN is_long;
