-- Times are Unix milliseconds.
CREATE TABLE entries (key TEXT PRIMARY KEY, value TEXT NOT NULL, expires INTEGER NOT NULL);
CREATE INDEX entries_by_expiry ON entries (expires);

-- A rate's passes are numbered, so the one that decides is found without counting.
CREATE TABLE passes (key TEXT, number INTEGER, expires INTEGER NOT NULL, PRIMARY KEY (key, number)) WITHOUT ROWID;

CREATE TABLE members (key TEXT, member TEXT, owner TEXT, expires INTEGER NOT NULL, PRIMARY KEY (key, member)) WITHOUT ROWID;

CREATE TABLE queue_items (id INTEGER PRIMARY KEY AUTOINCREMENT, queue TEXT NOT NULL, body TEXT NOT NULL);
CREATE INDEX queue_items_in_order ON queue_items (queue, id);

CREATE TABLE queues (queue TEXT PRIMARY KEY, length INTEGER NOT NULL) WITHOUT ROWID;
CREATE TRIGGER count_in AFTER INSERT ON queue_items BEGIN
    INSERT INTO queues VALUES (new.queue, 1) ON CONFLICT DO UPDATE SET length = length + 1;
END;
CREATE TRIGGER count_out AFTER DELETE ON queue_items BEGIN
    UPDATE queues SET length = length - 1 WHERE queue = old.queue;
END;
