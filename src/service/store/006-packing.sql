-- A column's checksum is of its bytes before packing.
ALTER TABLE columns ADD COLUMN is_packed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tiles ADD COLUMN saved_bytes INTEGER NOT NULL DEFAULT 0;
