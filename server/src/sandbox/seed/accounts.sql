-- Accounts, their locations and their groups. The six logins' own rows are there already.

INSERT INTO users VALUES (4, 'こもれび 関西エリア', 'GROUP_USER', 1, 1);
UPDATE users SET parent_user_id = 1 WHERE id IN (2, 3);
UPDATE users SET search_ranking_enabled = 0 WHERE id = 5;

-- The agency's 40 clients, users 101 to 140: five names for each of eight trades.
CREATE TEMP TABLE clients AS
  SELECT 101 + trade.key * 5 + name.key AS id, name.value || (trade.value ->> 0) AS name, trade.value ->> 1 AS category
  FROM json_each('[["珈琲", "カフェ"], ["整骨院", "整骨院"], ["歯科", "歯科医院"], ["食堂", "定食屋"],
                   ["ベーカリー", "パン屋"], ["生花店", "花屋"], ["酒場", "居酒屋"], ["写真館", "写真スタジオ"]]') trade,
       json_each('["ひだまり", "あおば", "つむぎ", "かざみどり", "みなも"]') name;
INSERT INTO users SELECT id, name, 'MAIN_USER', NULL, id % 4 = 1 FROM clients;
INSERT INTO admin_previews SELECT 1, id FROM clients;

-- The chain has locations 1 to 120, the rival 201 to 206, and each client one or two from 301 on.
CREATE TEMP TABLE new_locations AS
  SELECT id, 1 AS tenant_id, id AS area_id, name || '店' AS title, '["美容室", "ヘアサロン"]' AS categories, code || '001' AS code
  FROM areas
  UNION ALL
  SELECT 201 + key, 5, value, 'しおさい ' || name || '店', '["美容室"]', 'SHIOSAI' || (key + 1)
  FROM json_each('[1, 53, 56, 57, 60, 71]') JOIN areas ON areas.id = value
  UNION ALL
  SELECT 301 + (clients.id - 101) * 2 + value, clients.id, areas.id, clients.name || ' ' || areas.name || '店',
    json_array(category), NULL
  FROM clients, json_each('[0, 1]') JOIN areas ON areas.id = clients.id * 7 % 119 + 1 + value
  WHERE value = 0 OR clients.id % 4 = 0;
-- A larger chain goes round the areas again, from 1001 on.
WITH RECURSIVE more(n) AS (SELECT 120 UNION ALL SELECT n + 1 FROM more, seeding WHERE n < chain_size)
INSERT INTO new_locations
  SELECT 881 + n, 1, areas.id, format('%s%d号店', name, n / 120 + 1), '["美容室", "ヘアサロン"]', format('%s%03d', code, n / 120 + 1)
  FROM more, seeding JOIN areas ON areas.id = n % 120 + 1 WHERE n < chain_size;

INSERT INTO locations
  SELECT s.id, tenant_id, 8802235673275682965 + (s.id - 1) * 104729104729, title, a.name,
    format('%s見本町%d-%d-%d', city, s.id % 5 + 1, s.id % 17 + 1, s.id % 23 + 2), s.code, json(categories),
    json_array(format('03-0000-%04d', s.id)),
    iif(s.id % 19 = 0, NULL, format('https://%s.example.com/%s', iif(tenant_id = 1, 'salon', 'shop' || tenant_id), lower(a.code))),
    iif(s.id % 23 = 0, NULL, format('%s駅から徒歩%d分の%sです。', a.name, s.id % 7 + 4, categories ->> '$[#-1]')),
    -- Most close on Tuesdays, and a few stay open past midnight on Fridays.
    (SELECT json_object('periods', json_group_array(json_object(
       'day', value, 'open', '10:00', 'close', iif(value = 'FRIDAY' AND s.id % 10 = 1, '02:00', '20:00'))))
     FROM json_each('["MONDAY", "TUESDAY", "WEDNESDAY", "THURSDAY", "FRIDAY", "SATURDAY", "SUNDAY"]')
     WHERE value <> 'TUESDAY' OR s.id % 3 = 0),
    json_object('latitude', round(latitude + (s.id * 37 % 21 - 10) / 200.0, 3),
                'longitude', round(longitude + (s.id * 53 % 21 - 10) / 200.0, 3)),
    iif(s.id % 6 = 1, 'places_api_app', 'gbp_api'),
    s.id IN (37, 74, 111)
  FROM new_locations s JOIN areas a ON a.id = area_id JOIN regions r ON r.id = region_id;

INSERT INTO groups SELECT id, name FROM regions;
INSERT INTO group_location SELECT region_id, l.id FROM new_locations l JOIN areas ON areas.id = area_id WHERE tenant_id = 1;
INSERT INTO groups VALUES (7, '旗艦店'), (11, 'しおさい 都心'), (12, 'しおさい 湘南');
INSERT INTO group_location SELECT 7, value FROM json_each('[1, 6, 31, 53, 78, 93, 113]');
INSERT INTO group_location SELECT iif(id <= 202, 11, 12), id FROM locations WHERE tenant_id = 5;

INSERT INTO user_locations SELECT tenant_id, id FROM locations;
INSERT INTO user_locations SELECT 2, location_id FROM group_location WHERE group_id IN (1, 3);
INSERT INTO user_locations VALUES (3, 1), (3, 3), (3, 4);
INSERT INTO user_locations SELECT 4, location_id FROM group_location WHERE group_id = 2;

-- Google's own record, with credentials that the server must drop. A long price list makes location 100's 900 KB.
CREATE TEMP TABLE price_list (n INTEGER PRIMARY KEY);
WITH RECURSIVE item(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM item WHERE n < 3500)
INSERT INTO price_list SELECT n FROM item;
INSERT INTO location_raw
  SELECT id, json_object(
    'name', 'locations/' || google_id, 'title', title, 'languageCode', 'ja', 'storeCode', store_code,
    'storefrontAddress', json_object('regionCode', 'JP', 'addressLines', json_array(address)),
    'metadata', json_object('cid', google_id, 'hasVoiceOfMerchant', json(iif(google_refuses, 'false', 'true'))),
    'access_token', 'sandbox-credential-1',
    'connection', json_object('accountId', '10' || google_id, 'refreshToken', 'sandbox-credential-2',
                              'clients', json_array(json_object('name', 'mappy', 'client_secret', 'sandbox-credential-3'))),
    'serviceItems', (SELECT json_group_array(json_object(
       'freeFormServiceItem', json_object('label', json_object(
         'displayName', format('コース %d', n), 'languageCode', 'ja',
         'description', 'カウンセリングのうえで、ご希望に合わせてご提案します。ご予約を承ります。')),
       'price', json_object('currencyCode', 'JPY', 'units', format('%d', 3300 + n % 40 * 110))))
     FROM price_list WHERE n <= iif(id = 100, 3500, 3)))
  FROM locations;

INSERT INTO keywords (location_id, keyword, search_volume)
  SELECT l.id, iif(key = 0, categories ->> 0, value) || ' ' || area, iif((l.id + key) % 17 = 0, NULL, 90 + l.id * 317 % 2400 / (key + 1))
  FROM locations l JOIN users u ON u.id = tenant_id, json_each('["", "ヘッドスパ", "縮毛矯正"]')
  WHERE search_ranking_enabled AND (key = 0 OR tenant_id = 1)
  ORDER BY l.id, key;

INSERT INTO reply_templates (tenant_id, name, body, min_rating, max_rating)
  SELECT u.id, value ->> 0, value ->> 1, value ->> 2, value ->> 3
  FROM users u, json_each('[
    ["お詫び", "ご不快な思いをおかけし、申し訳ございませんでした。いただいたご意見は改善に生かしてまいります。", null, 2],
    ["ご意見へのお礼", "率直なご意見をありがとうございます。次回はよりご満足いただけるよう努めます。", 3, 3],
    ["ご来店のお礼", "ご来店ありがとうございました。またお会いできるのを楽しみにしております。", 4, null],
    ["ごあいさつ", "口コミをお寄せいただき、ありがとうございます。", null, null]]')
  WHERE parent_user_id IS NULL ORDER BY u.id, key;

WITH form(questions) AS (SELECT json('[
  {"id": 1, "text": "本日の満足度を教えてください。", "kind": "rating", "choices": []},
  {"id": 2, "text": "ご意見をお聞かせください。", "kind": "text", "choices": []},
  {"id": 3, "text": "当店を何で知りましたか。", "kind": "choice", "choices": ["Google マップ", "ご紹介", "通りがかり"]}]'))
INSERT INTO questionnaires
  SELECT column1, column2, column3, questions FROM form, (VALUES
    (1, 'ご来店アンケート', 'open'), (2, '旗艦店リニューアルのアンケート', 'closed'), (3, '新メニューのアンケート', 'draft'),
    (4, 'しおさい お客様の声', 'open'));
INSERT INTO questionnaire_location
  SELECT iif(tenant_id = 1, 1, 4), id FROM locations WHERE tenant_id IN (1, 5)
  UNION ALL SELECT iif(group_id = 7, 2, 3), location_id FROM group_location WHERE group_id IN (7, 2);
