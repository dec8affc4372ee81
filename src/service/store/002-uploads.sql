-- Set for a job made from uploaded files, which are in the folder uploads/<id>.
ALTER TABLE jobs ADD COLUMN input_bytes INTEGER;
ALTER TABLE jobs ADD COLUMN memory INTEGER;
ALTER TABLE jobs ADD COLUMN is_long INTEGER;
CREATE INDEX jobs_with_inputs ON jobs (input_bytes) WHERE input_bytes IS NOT NULL;
