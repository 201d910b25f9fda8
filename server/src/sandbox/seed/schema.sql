-- Instants are Unix seconds. Days are YYYY-MM-DD in the sandbox's time zone.

-- One row. Trends in the data (which location fell when) are relative to `first_seeded_on`.
CREATE TABLE seeding (first_seeded_on TEXT NOT NULL, filled_until INTEGER NOT NULL, chain_size INTEGER NOT NULL);

-- Tenancy
CREATE TABLE users (
  id INTEGER PRIMARY KEY, name TEXT NOT NULL, role TEXT NOT NULL, parent_user_id INTEGER,
  search_ranking_enabled INTEGER NOT NULL, company_id INTEGER AS (coalesce(parent_user_id, id))
);
CREATE TABLE admins (id INTEGER PRIMARY KEY, name TEXT NOT NULL, is_supervisor INTEGER NOT NULL);
CREATE TABLE admin_previews (admin_id INTEGER, user_id INTEGER, PRIMARY KEY (admin_id, user_id)) WITHOUT ROWID;
CREATE TABLE user_locations (user_id INTEGER, location_id INTEGER, PRIMARY KEY (user_id, location_id)) WITHOUT ROWID;
CREATE INDEX users_by_location ON user_locations (location_id);
CREATE TABLE groups (id INTEGER PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE group_location (group_id INTEGER, location_id INTEGER, PRIMARY KEY (group_id, location_id)) WITHOUT ROWID;

-- Listings
CREATE TABLE locations (
  id INTEGER PRIMARY KEY, tenant_id INTEGER NOT NULL, google_id TEXT NOT NULL, title TEXT NOT NULL, area TEXT NOT NULL,
  address TEXT, store_code TEXT, categories TEXT NOT NULL, phone_numbers TEXT NOT NULL, website_uri TEXT,
  description TEXT, regular_hours TEXT, latlng TEXT, data_source TEXT NOT NULL,
  google_refuses INTEGER NOT NULL
);
CREATE TABLE location_raw (location_id INTEGER PRIMARY KEY, raw TEXT NOT NULL);
-- A row for each span of a day. Closed all day where `open` is null.
CREATE TABLE special_hours (location_id INTEGER NOT NULL, day TEXT NOT NULL, open TEXT, close TEXT);
CREATE UNIQUE INDEX special_hours_by_store ON special_hours (location_id, day, coalesce(open, ''));
-- A location without a row is open.
CREATE TABLE open_statuses (location_id INTEGER PRIMARY KEY, status TEXT NOT NULL);
-- An attribute without `choices` takes a URL. One without `categories` is for every category.
CREATE TABLE attributes (id TEXT PRIMARY KEY, name TEXT NOT NULL, choices TEXT, categories TEXT) WITHOUT ROWID;
CREATE VIEW allowed_attributes AS
  SELECT l.id AS location_id, a.id AS attribute_id FROM locations l, attributes a
  WHERE a.categories IS NULL OR l.categories ->> 0 IN (SELECT value FROM json_each(a.categories));
CREATE TABLE location_attributes (
  location_id INTEGER, attribute_id TEXT, value TEXT NOT NULL, PRIMARY KEY (location_id, attribute_id)
) WITHOUT ROWID;
-- What Google shows in place of the owner's value, as JSON, and the owner's edits that it reviews until some instant.
CREATE TABLE google_edits (location_id INTEGER, field TEXT, value TEXT NOT NULL, PRIMARY KEY (location_id, field)) WITHOUT ROWID;
CREATE TABLE pending_edits (location_id INTEGER, field TEXT, until INTEGER NOT NULL, PRIMARY KEY (location_id, field)) WITHOUT ROWID;

CREATE TABLE reviews (
  id INTEGER PRIMARY KEY, location_id INTEGER NOT NULL, reviewer_name TEXT, rating INTEGER NOT NULL, comment TEXT,
  day TEXT NOT NULL, created_at INTEGER NOT NULL, updated_at INTEGER NOT NULL,
  reply TEXT, replied_at INTEGER, reply_state TEXT
);
CREATE INDEX reviews_by_store ON reviews (location_id, created_at);
CREATE TABLE reply_templates (
  id INTEGER PRIMARY KEY, tenant_id INTEGER NOT NULL, name TEXT NOT NULL, body TEXT NOT NULL,
  min_rating INTEGER, max_rating INTEGER
);

-- `content` is post.create's `post`.
CREATE TABLE posts (
  id INTEGER PRIMARY KEY AUTOINCREMENT, location_id INTEGER NOT NULL, content TEXT NOT NULL, state TEXT NOT NULL,
  batch_id TEXT, scheduled_at INTEGER, created_at INTEGER NOT NULL,
  summary TEXT AS (content ->> 'summary'), topic_type TEXT AS (content ->> 'topic_type')
);
CREATE INDEX posts_by_store ON posts (location_id, created_at);
CREATE INDEX posts_by_batch ON posts (batch_id);
CREATE INDEX posts_scheduled ON posts (scheduled_at) WHERE state = 'SCHEDULED';
CREATE TABLE media (
  id INTEGER PRIMARY KEY AUTOINCREMENT, location_id INTEGER NOT NULL, media_format TEXT NOT NULL, category TEXT NOT NULL,
  url TEXT NOT NULL, description TEXT, source TEXT NOT NULL, created_at INTEGER NOT NULL
);
CREATE INDEX media_by_store ON media (location_id, created_at);

-- Measurements
CREATE TABLE insights (
  location_id INTEGER, day TEXT, views INTEGER NOT NULL, actions_website INTEGER NOT NULL,
  actions_phone INTEGER NOT NULL, actions_directions INTEGER NOT NULL, search_count INTEGER NOT NULL,
  PRIMARY KEY (location_id, day)
) WITHOUT ROWID;
CREATE TABLE keywords (id INTEGER PRIMARY KEY, location_id INTEGER NOT NULL, keyword TEXT NOT NULL, search_volume INTEGER);
CREATE UNIQUE INDEX keywords_by_store ON keywords (location_id, keyword);
-- `rank` is null where the location was not found.
CREATE TABLE rankings (
  keyword_id INTEGER, day TEXT, measured_at INTEGER, rank INTEGER, PRIMARY KEY (keyword_id, day, measured_at)
) WITHOUT ROWID;
-- A month (its first day) has either a count or only "fewer than threshold".
CREATE TABLE search_terms (
  location_id INTEGER, keyword TEXT, month TEXT, impressions INTEGER, threshold INTEGER,
  PRIMARY KEY (location_id, keyword, month)
) WITHOUT ROWID;

-- Customers
CREATE TABLE questionnaires (id INTEGER PRIMARY KEY, title TEXT NOT NULL, status TEXT NOT NULL, questions TEXT NOT NULL);
CREATE TABLE questionnaire_location (
  questionnaire_id INTEGER, location_id INTEGER, PRIMARY KEY (questionnaire_id, location_id)
) WITHOUT ROWID;
CREATE TABLE questionnaire_answers (
  id INTEGER PRIMARY KEY, questionnaire_id INTEGER NOT NULL, location_id INTEGER NOT NULL, responses TEXT NOT NULL,
  day TEXT NOT NULL, answered_at INTEGER NOT NULL
);
CREATE INDEX answers_by_store ON questionnaire_answers (questionnaire_id, location_id, day);
CREATE TABLE sms (
  id INTEGER PRIMARY KEY, location_id INTEGER NOT NULL, phone_number TEXT NOT NULL, status TEXT NOT NULL,
  day TEXT NOT NULL, sent_at INTEGER NOT NULL
);
CREATE INDEX sms_by_store ON sms (location_id, day);

CREATE TABLE reports (
  id INTEGER PRIMARY KEY, user_id INTEGER NOT NULL, location_id INTEGER, group_id INTEGER, subject TEXT NOT NULL,
  stores TEXT NOT NULL, template TEXT NOT NULL, since TEXT NOT NULL, until TEXT NOT NULL, format TEXT NOT NULL,
  with_advice INTEGER NOT NULL, status TEXT NOT NULL, figures TEXT, generated_at INTEGER,
  progress INTEGER AS (CASE status WHEN 'done' THEN 100 WHEN 'queued' THEN 0 ELSE 50 END)
);
CREATE INDEX reports_by_user ON reports (user_id);
CREATE INDEX reports_pending ON reports (id) WHERE status IN ('queued', 'processing');

-- Writes. `data` is the answer, kept for a repeat. A row without a tool is an id that was closed before it ran.
-- `user_id` is 0 if an admin named no account. `location_ids` is for a write without items, such as a report.
-- `about_batch` is the batch that the write edits or retries.
CREATE TABLE operations (
  id TEXT PRIMARY KEY, principal TEXT NOT NULL, actor TEXT NOT NULL, client_id TEXT NOT NULL, user_id INTEGER NOT NULL,
  tool TEXT NOT NULL, summary TEXT NOT NULL, location_ids TEXT NOT NULL, batch_id TEXT UNIQUE, about_batch TEXT,
  at INTEGER NOT NULL, data TEXT NOT NULL
);
CREATE INDEX operations_by_time ON operations (at);
-- One action of a write. `state` goes from queued, by way of sending, to done or failed. `writes/item.rs` describes the rest.
CREATE TABLE items (
  id INTEGER PRIMARY KEY, operation_id TEXT NOT NULL, batch_id TEXT, key TEXT NOT NULL, user_id INTEGER,
  location_id INTEGER NOT NULL, action TEXT, object_id INTEGER, state TEXT NOT NULL DEFAULT 'queued', error_code TEXT,
  in_doubt INTEGER NOT NULL DEFAULT 0, retry_of INTEGER UNIQUE, started_at INTEGER, finished_at INTEGER,
  approved_state TEXT, changes TEXT NOT NULL DEFAULT '[]', intent TEXT, undo_of INTEGER AS (intent ->> '$.undo.item')
);
CREATE INDEX items_by_operation ON items (operation_id);
CREATE INDEX items_by_batch ON items (batch_id);
CREATE INDEX items_by_object ON items (object_id, action);
CREATE INDEX items_by_undo ON items (undo_of);
CREATE INDEX items_pending ON items (id) WHERE finished_at IS NULL;
CREATE VIEW batch_items AS SELECT * FROM items WHERE batch_id IS NOT NULL;
-- A queued post has its id already, so that it can be edited or taken down before it is sent.
CREATE VIEW posts_and_unsent AS
  SELECT id, location_id, content, state, created_at FROM posts
  UNION ALL
  SELECT object_id, location_id, changes -> '$[0].after', NULL, NULL FROM items
  WHERE +finished_at IS NULL AND action = 'post.create';
-- All that "Google" has accepted. Like Google, it would take the same item twice.
CREATE TABLE google_requests (
  id INTEGER PRIMARY KEY, batch_item_id INTEGER, location_id INTEGER NOT NULL, action TEXT NOT NULL, at INTEGER NOT NULL
);
CREATE INDEX google_requests_by_item ON google_requests (batch_item_id);

-- Service routes. An event's `at` is in milliseconds, and `event` is the whole of it as it came.
CREATE TABLE sign_in_codes (
  code_digest TEXT PRIMARY KEY, state TEXT NOT NULL, kind TEXT NOT NULL, principal_id INTEGER NOT NULL,
  expires_at INTEGER NOT NULL
);
CREATE TABLE audit_events (
  id TEXT PRIMARY KEY, at INTEGER NOT NULL, kind TEXT NOT NULL, result TEXT NOT NULL, count INTEGER NOT NULL,
  request_id TEXT, principal TEXT, target_user_id INTEGER, tool TEXT, event TEXT NOT NULL
);
CREATE INDEX audit_by_time ON audit_events (at, id);
