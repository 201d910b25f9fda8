-- Attributes, what Google has done to the listings, and gaps for location.check to find.

WITH kinds(yes_no, food, salon) AS (
  VALUES ('["YES","NO"]', '["カフェ","定食屋","パン屋","居酒屋"]', '["美容室"]'))
INSERT INTO attributes
  SELECT 'has_parking_lot_free', '無料駐車場', yes_no, NULL FROM kinds
  UNION ALL SELECT 'has_parking_lot_paid', '有料駐車場', yes_no, NULL FROM kinds
  UNION ALL SELECT 'pay_credit_card', 'クレジットカード', yes_no, NULL FROM kinds
  UNION ALL SELECT 'pay_credit_card_types_accepted/jcb', '利用できるカード: JCB', yes_no, NULL FROM kinds
  UNION ALL SELECT 'pay_credit_card_types_accepted/visa', '利用できるカード: VISA', yes_no, NULL FROM kinds
  UNION ALL SELECT 'pay_mobile_nfc', 'NFC モバイル決済', yes_no, NULL FROM kinds
  UNION ALL SELECT 'has_wheelchair_accessible_entrance', '車椅子対応の入り口', yes_no, NULL FROM kinds
  UNION ALL SELECT 'wi_fi', 'Wi-Fi', '["free_wi_fi","paid_wi_fi"]', NULL FROM kinds
  UNION ALL SELECT 'url_appointment', '予約のリンク', NULL, '["美容室","整骨院","歯科医院","写真スタジオ"]' FROM kinds
  UNION ALL SELECT 'requires_appointments', '要予約', yes_no, salon FROM kinds
  UNION ALL SELECT 'has_takeout', 'テイクアウト', yes_no, food FROM kinds
  UNION ALL SELECT 'url_menu', 'メニューのリンク', NULL, food FROM kinds;

INSERT INTO location_attributes
  SELECT location_id, a.id, coalesce(choices ->> iif(location_id % 7 = 0, 1, 0), format('https://book.example.com/%d', location_id))
  FROM allowed_attributes JOIN attributes a ON a.id = attribute_id WHERE (location_id + length(a.id)) % 3 = 0;

INSERT INTO google_edits VALUES
  (8, 'phone_numbers', '["03-0000-9008"]'),
  (26, 'website_uri', '"https://portal.example.com/salons/26"'),
  (26, 'primary_category', '"理容店"'),
  (64, 'open_status', '"CLOSED_TEMPORARILY"'),
  (203, 'title', '"しおさい美容室"'),
  (305, 'phone_numbers', '["03-0000-9305"]');
INSERT INTO pending_edits
  SELECT column1, column2, until + 30 * 86400 FROM fill, (VALUES (9, 'description'), (42, 'website_uri'), (309, 'description'));

UPDATE locations SET phone_numbers = '[]' WHERE id IN (87, 103, 313);
UPDATE locations SET regular_hours = NULL WHERE id = 206;
DELETE FROM special_hours WHERE location_id = 206;
UPDATE reviews SET reply_state = 'REJECTED'
  WHERE id IN (SELECT max(id) FROM reviews WHERE reply IS NOT NULL AND location_id IN (14, 58, 317) GROUP BY location_id);
