-- The function wins_missed is in migrations.py.

-- Whether its students are simulated.
ALTER TABLE classes ADD COLUMN rehearsal INTEGER NOT NULL DEFAULT 0;

-- Whether they were removed while nobody else sat at their browser.
ALTER TABLE students ADD COLUMN keeps_browser_out INTEGER NOT NULL DEFAULT 0;
UPDATE students SET keeps_browser_out = 1 WHERE status = 'removed';

-- How much chance of winning the moves after the first gave away, once the hand is over.
ALTER TABLE votes ADD COLUMN wins_missed REAL NOT NULL DEFAULT 0;
UPDATE votes SET wins_missed = (
    SELECT total(wins_missed(player_cards, dealer_cards, hands.moves)) FROM hands
    WHERE hands.class_id = votes.class_id AND hands.student = votes.student
        AND kind = 'shared' AND number = votes.deal
);

-- Whether no file holds its names any more. Its hands may take longer.
ALTER TABLE deleted ADD COLUMN names_erased INTEGER NOT NULL DEFAULT 0;
UPDATE deleted SET names_erased = erased;
