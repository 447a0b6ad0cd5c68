-- A released step never changes. Step 2 rebuilds most of these tables, and describes them.

CREATE TABLE classes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    code TEXT NOT NULL UNIQUE,
    key TEXT NOT NULL,  -- The secret part of the teacher's private link.
    used_at INTEGER NOT NULL,
    locked INTEGER NOT NULL DEFAULT 0,
    names_hidden INTEGER NOT NULL DEFAULT 0,
    -- Totals of free play, so that the board never reads the hands.
    wins INTEGER NOT NULL DEFAULT 0,
    draws INTEGER NOT NULL DEFAULT 0,
    losses INTEGER NOT NULL DEFAULT 0,
    -- The latest hand dealt to everyone.
    deal_number INTEGER NOT NULL DEFAULT 0,
    deal_stage TEXT NOT NULL DEFAULT 'closed',
    deal_game TEXT NOT NULL DEFAULT '',
    deal_cards TEXT NOT NULL DEFAULT ''
);

CREATE TABLE teachers (
    browser TEXT NOT NULL,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    PRIMARY KEY (browser, class_id)
);

CREATE TABLE students (
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    number INTEGER NOT NULL,  -- 1 for the first to join.
    browser TEXT NOT NULL,
    name TEXT NOT NULL,
    folded_name TEXT NOT NULL,
    twin INTEGER NOT NULL,  -- 2 for the second student with this name.
    status TEXT NOT NULL DEFAULT 'here',
    step INTEGER NOT NULL DEFAULT 1,
    -- Free play: the decks' source, the present hand, and the tally before it as a JSON list.
    game TEXT NOT NULL,
    moves TEXT NOT NULL DEFAULT '',
    paused INTEGER NOT NULL DEFAULT 0,
    earlier TEXT NOT NULL DEFAULT '[0, 0, 0, 0, 0]',
    best_streak INTEGER NOT NULL DEFAULT 0,
    best_moves INTEGER NOT NULL DEFAULT 0,
    all_moves INTEGER NOT NULL DEFAULT 0,
    -- The latest shared hand that they played, and their first move if it beat the reveal.
    deal_number INTEGER NOT NULL DEFAULT 0,
    deal_moves TEXT NOT NULL DEFAULT '',
    vote TEXT,
    PRIMARY KEY (class_id, number),
    UNIQUE (class_id, browser)
);

CREATE TABLE hands (
    id INTEGER PRIMARY KEY,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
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
    UNIQUE (class_id, student, kind, number)
);
CREATE INDEX hands_in_order ON hands (class_id, id);

-- The class's wins so far, at the numbers of hands that the board's chart shows.
CREATE TABLE trend (
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    hands INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    PRIMARY KEY (class_id, hands)
);
