-- Students get a number that hides the order of joining, and classes a label. Two unused columns
-- go, which SQLite before 3.35 can do only by rebuilding their tables.
-- The function draw_alias is in migrations.py.

CREATE TABLE new_students (
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    number INTEGER NOT NULL,  -- 1 for the first to join.
    alias INTEGER NOT NULL,  -- The number that stands for them where names are left out.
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
    PRIMARY KEY (class_id, number),
    UNIQUE (class_id, alias)
);

-- One row for each student who has moved in a deal.
CREATE TABLE new_votes (
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    deal INTEGER NOT NULL,
    student INTEGER NOT NULL,
    first_move TEXT NOT NULL,
    late INTEGER,  -- Whether it came after the reveal. NULL where version 1 did not keep that.
    moves TEXT NOT NULL,
    outcome TEXT,  -- NULL until the hand is over.
    PRIMARY KEY (class_id, deal, student)
) WITHOUT ROWID;

-- The teacher's own name for a class. Erasing rebuilds this table, as it does that of students.
CREATE TABLE labels (
    class_id INTEGER PRIMARY KEY REFERENCES classes ON DELETE CASCADE,
    label TEXT NOT NULL
);

INSERT INTO new_students
SELECT class_id, number, draw_alias(class_id, game), browser, name, folded_name, twin, barred_name,
    status, step, used_at, coach, game, moves, paused, coached, earlier,
    best_moves, all_moves, best_coached, all_coached, best_streak, mistakes
FROM students;

INSERT INTO new_votes SELECT class_id, deal, student, first_move, late, moves, outcome FROM votes;

DROP TABLE students;
DROP TABLE votes;
ALTER TABLE new_students RENAME TO students;
ALTER TABLE new_votes RENAME TO votes;
CREATE INDEX students_by_browser ON students (class_id, browser);
