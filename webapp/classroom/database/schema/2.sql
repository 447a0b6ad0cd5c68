-- Deals and votes get records of their own, and hands the cost of their mistakes.
-- Times are seconds since 1970; cards and moves are in webapp.game.notation.
-- The functions mistakes, opening and first_four are in migrations.py.

CREATE TABLE new_classes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    code TEXT NOT NULL UNIQUE,
    key TEXT NOT NULL,  -- The secret part of the teacher's private link.
    opened_at INTEGER NOT NULL,
    used_at INTEGER NOT NULL,
    ended INTEGER NOT NULL DEFAULT 0,
    locked INTEGER NOT NULL DEFAULT 0,
    names_hidden INTEGER NOT NULL DEFAULT 0,
    coach_allowed INTEGER NOT NULL DEFAULT 1,
    address TEXT NOT NULL DEFAULT '',  -- The network address that the teacher picked for phones.
    -- Totals of free play, so that the board never reads the hands.
    wins INTEGER NOT NULL DEFAULT 0,
    draws INTEGER NOT NULL DEFAULT 0,
    losses INTEGER NOT NULL DEFAULT 0,
    mistakes REAL NOT NULL DEFAULT 0,
    -- Its uncoached moves, before the first shared hand and since.
    best_before INTEGER NOT NULL DEFAULT 0,
    moves_before INTEGER NOT NULL DEFAULT 0,
    best_since INTEGER NOT NULL DEFAULT 0,
    moves_since INTEGER NOT NULL DEFAULT 0,
    -- The latest hand dealt to everyone, and how far it has come.
    deal_number INTEGER NOT NULL DEFAULT 0,
    deal_stage TEXT NOT NULL DEFAULT 'closed'
);

CREATE TABLE new_students (
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    number INTEGER NOT NULL,  -- 1 for the first to join.
    browser TEXT NOT NULL,  -- Students who take turns at one computer share it.
    name TEXT NOT NULL,
    folded_name TEXT NOT NULL,
    twin INTEGER NOT NULL,  -- 2 for the second student with this name.
    barred_name TEXT NOT NULL DEFAULT '',  -- The folded name under which they were removed.
    status TEXT NOT NULL DEFAULT 'here',
    step INTEGER NOT NULL,
    used_at INTEGER NOT NULL,
    coach INTEGER,  -- Whether they want the odds in advance. NULL leaves it to their cookie.
    -- Free play: the decks' source, the present hand, and the tally before it as a JSON list.
    game TEXT NOT NULL,
    moves TEXT NOT NULL DEFAULT '',
    paused INTEGER NOT NULL DEFAULT 0,
    coached INTEGER NOT NULL DEFAULT 0,
    earlier TEXT NOT NULL DEFAULT '[0, 0, 0, 0, 0]',
    -- Totals of their finished hands: uncoached moves first.
    best_moves INTEGER NOT NULL DEFAULT 0,
    all_moves INTEGER NOT NULL DEFAULT 0,
    best_coached INTEGER NOT NULL DEFAULT 0,
    all_coached INTEGER NOT NULL DEFAULT 0,
    best_streak INTEGER NOT NULL DEFAULT 0,
    mistakes REAL NOT NULL DEFAULT 0,
    PRIMARY KEY (class_id, number)
);

-- No foreign key: a deleted class's hands hold no names, and go a few at a time.
CREATE TABLE new_hands (
    id INTEGER PRIMARY KEY,
    class_id INTEGER NOT NULL,
    student INTEGER NOT NULL,
    kind TEXT NOT NULL,  -- 'free' or 'shared'
    number INTEGER NOT NULL,
    player_cards TEXT NOT NULL,
    player_total INTEGER NOT NULL,
    dealer_cards TEXT NOT NULL,
    dealer_total INTEGER NOT NULL,
    moves TEXT NOT NULL,
    best_moves INTEGER NOT NULL,
    outcome TEXT NOT NULL,
    finished_at INTEGER NOT NULL,
    mistakes REAL NOT NULL,
    coached INTEGER,  -- NULL where version 1 did not record it.
    since_shared INTEGER NOT NULL,  -- Whether the class had been dealt a hand by then.
    UNIQUE (class_id, student, kind, number)
);

CREATE TABLE deals (
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    number INTEGER NOT NULL,
    game TEXT NOT NULL,  -- The source of its decks.
    cards TEXT NOT NULL,  -- The four that everyone gets, then any draws that the teacher typed.
    own_draws INTEGER NOT NULL DEFAULT 1,  -- 0 for a deal of version 1: one deck for all.
    PRIMARY KEY (class_id, number)
);

-- One row for each student who has moved in a deal.
CREATE TABLE votes (
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    deal INTEGER NOT NULL,
    student INTEGER NOT NULL,
    first_move TEXT NOT NULL,
    late INTEGER,  -- Whether it came after the reveal. NULL where version 1 did not keep that.
    moves TEXT NOT NULL,
    outcome TEXT,  -- NULL until the hand is over.
    PRIMARY KEY (class_id, deal, student)
) WITHOUT ROWID;

-- What remains of a class: enough to tell its board why it is gone, and to finish erasing it.
CREATE TABLE deleted (
    class_id INTEGER PRIMARY KEY,
    code TEXT,  -- NULL if it expired: then nobody is waiting for the news.
    deleted_at INTEGER NOT NULL,
    erased INTEGER NOT NULL DEFAULT 0
);

INSERT INTO new_hands
SELECT id, class_id, student, kind, number, player_cards, player_total, dealer_cards, dealer_total,
    moves, best_moves, outcome, finished_at, mistakes(player_cards, dealer_cards, moves), NULL,
    coalesce(id >= first_shared, 0)
FROM hands LEFT JOIN (
    SELECT class_id, min(id) AS first_shared FROM hands WHERE kind = 'shared' GROUP BY class_id
) USING (class_id);

INSERT INTO deals
SELECT id, deal_number, deal_game, opening(deal_game, deal_cards), 0 FROM classes WHERE deal_number;

INSERT OR IGNORE INTO deals
SELECT class_id, number, '', first_four(player_cards, dealer_cards), 0
FROM hands WHERE kind = 'shared';

INSERT INTO votes
SELECT students.class_id, deal_number, students.number,
    CASE WHEN deal_moves LIKE 'hit%' THEN 'hit' ELSE 'stand' END, vote IS NULL, deal_moves, outcome
FROM students
JOIN deals ON deals.class_id = students.class_id AND deals.number = deal_number
LEFT JOIN hands ON hands.class_id = students.class_id AND student = students.number
    AND kind = 'shared' AND hands.number = deal_number
WHERE deal_moves != '';

INSERT OR IGNORE INTO votes
SELECT class_id, number, student,
    CASE WHEN moves LIKE 'hit%' THEN 'hit' ELSE 'stand' END, NULL, moves, outcome
FROM hands WHERE kind = 'shared';

INSERT INTO new_students (class_id, number, browser, name, folded_name, twin, status, step, used_at,
    game, moves, paused, earlier, best_moves, all_moves, best_streak, mistakes)
SELECT class_id, number, browser, name, folded_name, twin, status, step,
    (SELECT used_at FROM classes WHERE id = class_id),
    game, moves, paused, earlier, best_moves, all_moves, best_streak,
    (SELECT total(mistakes) FROM new_hands
        WHERE class_id = students.class_id AND student = students.number AND kind = 'free')
FROM students;

INSERT INTO new_classes (id, code, key, opened_at, used_at, locked, names_hidden,
    wins, draws, losses, deal_number, deal_stage,
    mistakes, best_before, moves_before, best_since, moves_since)
SELECT classes.id, code, key, coalesce(min(finished_at), used_at), used_at, locked, names_hidden,
    wins, draws, losses, deal_number, deal_stage,
    total(mistakes),
    total(best_moves * (NOT since_shared)), total(move_count * (NOT since_shared)),
    total(best_moves * since_shared), total(move_count * since_shared)
FROM classes LEFT JOIN (
    SELECT *, length(moves) - length(replace(moves, ' ', '')) + 1 AS move_count
    FROM new_hands WHERE kind = 'free'
) ON class_id = classes.id
GROUP BY classes.id;

DROP TABLE hands;
DROP TABLE students;
DROP TABLE classes;
ALTER TABLE new_classes RENAME TO classes;
ALTER TABLE new_students RENAME TO students;
ALTER TABLE new_hands RENAME TO hands;
CREATE INDEX students_by_browser ON students (class_id, browser);
CREATE INDEX hands_in_order ON hands (class_id, id);
