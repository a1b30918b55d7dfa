-- Names a job in its target, where the number of its last commit is kept. Unlike the job's id, it is not given out
-- again after a backup has been restored.
ALTER TABLE weir.jobs ADD COLUMN delivery_id uuid NOT NULL DEFAULT gen_random_uuid();

-- The checkpoints of these jobs hold the state of Flink's own sinks, so they keep them.
UPDATE weir.jobs SET options = options || '{"sink.stock": "true"}' WHERE kind = 'insert';
