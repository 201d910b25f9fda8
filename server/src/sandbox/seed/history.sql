-- The rows that come with each day, for the days in `calendar`, between `fill.since` and `fill.until`.
--
-- A calendar row's `age` is how many days it lies before the first seeding. Randomness is arithmetic: a day and a
-- location each have a number, `dice`, and their product modulo a prime is the random value for that pair.

CREATE TEMP TABLE traits AS
  SELECT id, (id + 4111) * (id + 4111) * (id + 4111) % 999983 AS dice, tenant_id = 1 AS in_chain,
    iif(tenant_id = 1, 240, 60) + id * 7919 % 260 AS views,
    -- Google's figures arrive late, and later for some.
    CASE WHEN id = 55 THEN 7 WHEN id % 10 = 0 THEN 5 ELSE 3 END AS lag,
    -- Calls of the last 300 days against before, in percent.
    iif(id % 9 = 2, 55 + id % 31, 100 + id % 13) AS calls,
    -- Location 120 is new.
    iif(id = 120, 100, 9999) AS opened
  FROM locations ORDER BY id;

INSERT OR IGNORE INTO insights
  SELECT id, day, views, views * (60 + throw % 41) / 1000,
    views * (25 + throw % 17) * iif(age < 300, calls, 100) / 100000, views * (35 + throw % 29) / 1000,
    views * (150 + throw % 53) / 1000
  FROM (
    SELECT t.id, day, age, calls, t.dice * c.dice % 1000003 AS throw,
      views * demand * (80 + t.dice * c.dice % 1000003 % 43) / 10000 AS views
    FROM traits t CROSS JOIN calendar c WHERE age <= opened AND age >= (SELECT today_age FROM fill) + lag);

-- From the first of last month some ranks fall, some rise, and some rise while one keyword drops out altogether.
CREATE TEMP TABLE tracked AS
  SELECT k.id, (k.id + 977) * (k.id + 977) * (k.id + 977) % 999983 AS dice, min(opened, 399) AS oldest,
    3 + k.id * 31 % 11 AS usual,
    CASE WHEN t.id % 13 = 1 OR t.id % 11 = 0 THEN -2 WHEN t.id % 7 = 0 THEN 4 ELSE 0 END AS shift,
    keyword LIKE '縮毛矯正%' AND t.id % 13 = 1 AS drops_out,
    keyword LIKE '縮毛矯正%' AND t.id % 13 = 5 AS never_ranked,
    -- Shibuya and Shinjuku are measured in the evening too.
    t.id <= 2 AS twice
  FROM keywords k JOIN traits t ON t.id = location_id ORDER BY k.id;

WITH hours(hour) AS (VALUES (6), (18))
INSERT INTO rankings
  SELECT k.id, day, start + hour * 3600,
    CASE WHEN never_ranked OR drops_out AND recent OR k.dice * c.dice % 1000003 % 47 = hour THEN NULL
         ELSE usual + shift * recent + (k.dice * c.dice % 1000003 + hour / 9) % 3 END
  FROM fill CROSS JOIN hours CROSS JOIN tracked k CROSS JOIN calendar c
  WHERE (hour = 6 OR twice) AND age <= oldest AND start + hour * 3600 BETWEEN since AND until;

-- Search terms come by the month, once it is over.
CREATE TEMP TABLE months AS
  SELECT date(day, '-1 month') AS month, age, dice FROM calendar WHERE day LIKE '%-01' AND age < 370;
INSERT OR IGNORE INTO search_terms
  SELECT id, keyword, month, iif(count < 15, NULL, count), iif(count < 15, 15, NULL)
  FROM (
    SELECT l.id, month, format(value ->> 0, categories ->> 0, area) AS keyword,
      views * (value ->> 1) * (50 + t.dice * m.dice % 1000003 % 100) / 10000 AS count
    FROM locations l JOIN traits t USING (id)
      CROSS JOIN json_each('[["%s", 900], ["%s %s", 400], ["%s 予約", 4], ["%s 深夜", 1]]') CROSS JOIN months m
    WHERE age <= opened);

-- The days on which something happens at a location. Times are whole hours, so that many tie.
CREATE TEMP TABLE visits AS
  SELECT id AS location_id, in_chain, day, age, throw % 100 AS what, throw / 100 AS dice, start + (9 + throw % 13) * 3600 AS at
  FROM (SELECT t.id, in_chain, day, age, start, t.dice * c.dice % 999983 AS throw
        FROM calendar c CROSS JOIN traits t WHERE age <= opened), fill
  WHERE throw % 100 < iif(age < 200, 30, 18) AND at BETWEEN since AND until;

INSERT INTO reviews (location_id, reviewer_name, rating, comment, day, created_at, updated_at, reply, replied_at, reply_state)
  SELECT location_id,
    iif(dice % 37 = 0, NULL, (SELECT text FROM phrases WHERE kind = 'family' AND n = dice % 13) || ' ' ||
                             (SELECT text FROM phrases WHERE kind = 'given' AND n = dice % 11)),
    rating,
    -- A fifth have only stars, and a few are long or translated.
    CASE WHEN form < 21 THEN NULL
         WHEN form < 25 THEN (SELECT text FROM phrases WHERE kind = mood || ' long' AND n = dice % 3)
         WHEN form < 30 THEN (SELECT text FROM phrases WHERE kind = mood || ' translated' AND n = dice % 3)
         ELSE iif(form < 55, (SELECT text FROM phrases WHERE kind = 'opening' AND n = dice % 7), '') ||
           (SELECT text FROM phrases WHERE kind = mood AND n = topic) ||
           iif(form % 3 = 0, (SELECT text FROM phrases WHERE kind = mood || ' ending' AND n = dice % 5), '') END,
    day, at, coalesce(replied_at, at),
    (SELECT text FROM phrases WHERE replied_at AND kind = 'reply' AND n = (rating > 2) + (rating > 3)), replied_at,
    CASE WHEN replied_at THEN iif(dice % 211 = 0, 'REJECTED', 'APPROVED') END
  FROM (
    SELECT location_id, day, at, dice, substr('1223344444555555555', dice % 19 + 1, 1) + 0 AS rating,
      CASE WHEN dice % 19 < 3 THEN 'poor' WHEN dice % 19 < 5 THEN 'fair' ELSE 'good' END AS mood, dice % 101 AS form,
      -- Half of a location's reviews are about the same thing.
      iif(dice % 2, location_id, dice / 2) % 12 AS topic,
      iif(dice % 23 < 15 AND at + 72000 <= until, at + 72000, NULL) AS replied_at
    FROM visits, fill WHERE what < iif(in_chain, 18, 9));

INSERT INTO sms (location_id, phone_number, status, day, sent_at)
  SELECT location_id, format('090-0000-%04d', dice), iif(dice % 11 = 0, 'failed', iif(dice % 7 = 0, 'sent', 'delivered')), day, at
  FROM visits WHERE what BETWEEN 18 AND 25;

INSERT INTO questionnaire_answers (questionnaire_id, location_id, responses, day, answered_at)
  SELECT q.id, v.location_id, json_array(
      json_object('question_id', 1, 'value', substr('2344555', dice % 7 + 1, 1)),
      json_object('question_id', 2, 'value',
        (SELECT text FROM phrases WHERE kind = iif(dice % 7 > 1, 'good', 'fair') AND n = dice % 5)),
      json_object('question_id', 3, 'value', questions -> 2 -> 'choices' ->> (dice % 3))),
    day, at
  FROM visits v CROSS JOIN questionnaires q
    CROSS JOIN questionnaire_location used ON used.questionnaire_id = q.id AND used.location_id = v.location_id
  WHERE what > 25 AND (status = 'open' OR status = 'closed' AND age > 60);

UPDATE seeding SET filled_until = (SELECT until FROM fill);
