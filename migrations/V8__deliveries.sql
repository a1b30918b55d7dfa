-- Names a job in its target, where the number of its last commit is kept. Unlike the job's id, it is not given out
-- again after a backup has been restored.
ALTER TABLE weir.jobs ADD COLUMN delivery_id uuid NOT NULL DEFAULT gen_random_uuid();

-- The checkpoints of these jobs hold the state of Flink's own sinks, so they keep them.
UPDATE weir.jobs SET options = options || '{"sink.stock": "true"}' WHERE kind = 'insert';

-- The batch that a job last set out to deliver to a target that forgets its commits, and when.
ALTER TABLE weir.job_signals ADD COLUMN delivering bigint NOT NULL DEFAULT 0, ADD COLUMN delivering_at timestamptz;
