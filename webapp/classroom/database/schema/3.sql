-- Whether its students are simulated.
ALTER TABLE classes ADD COLUMN rehearsal INTEGER NOT NULL DEFAULT 0;

-- Whether they were removed while nobody else sat at their browser.
ALTER TABLE students ADD COLUMN keeps_browser_out INTEGER NOT NULL DEFAULT 0;
UPDATE students SET keeps_browser_out = 1 WHERE status = 'removed';

-- Unused.
ALTER TABLE votes ADD COLUMN wins_missed REAL NOT NULL DEFAULT 0;

-- Whether no file holds its names any more. Its hands may take longer.
ALTER TABLE deleted ADD COLUMN names_erased INTEGER NOT NULL DEFAULT 0;
UPDATE deleted SET names_erased = erased;
