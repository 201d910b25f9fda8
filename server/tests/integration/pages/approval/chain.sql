-- Grows the owner's chain from 120 stores to 2,000, each with a name and a website of its own.
WITH RECURSIVE ids(id) AS (SELECT 10001 UNION ALL SELECT id + 1 FROM ids WHERE id < 11880)
INSERT INTO locations (
  id, tenant_id, google_id, title, area, address, store_code, categories, phone_numbers, website_uri, regular_hours,
  data_source, google_refuses
)
SELECT ids.id, tenant_id, 'g' || ids.id, 'こもれび ' || ids.id || '号店', area, address, 'K' || ids.id, categories,
  phone_numbers, 'https://salon.example/shops/' || ids.id, regular_hours, data_source, 0
FROM ids, locations WHERE locations.id = 1;
INSERT INTO user_locations SELECT 1, id FROM locations WHERE id > 10000;
