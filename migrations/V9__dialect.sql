-- A job made by 0.1.0 keeps that version's types and meanings, which its columns, state and rows all have.
UPDATE weir.jobs SET settings = settings || '{"weir.dialect": "0.1"}';
