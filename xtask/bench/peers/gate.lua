-- What the rmcp and FastMCP peers ask of Redis before a call, in one round trip: a live grant, room in each
-- sliding-window rate limit and, for a write, its claim, its place in the confirmation counters and its intent.
-- KEYS: the grant, the limit a minute, the limit an hour (tool calls), the claim and the two counters (writes).
-- ARGV: the time in milliseconds, the limit; for a write, its fingerprint, its audit event, its review and its location.
local now, limit = tonumber(ARGV[1]), tonumber(ARGV[2])
local windows = {[2] = 60000, [3] = KEYS[3] and 3600000}
local thresholds = {[5] = 20, [6] = 5}

if redis.call('EXISTS', KEYS[1]) == 0 then return 'GRANT_REVOKED' end
for index in pairs(windows) do
  local oldest = tonumber(redis.call('LINDEX', KEYS[index], limit - 1))
  if oldest and oldest > now then return 'RATE_LIMITED' end
end
if KEYS[4] then
  for index, threshold in pairs(thresholds) do
    if redis.call('SCARD', KEYS[index]) + 1 - redis.call('SISMEMBER', KEYS[index], ARGV[index]) >= threshold then
      return 'CONFIRMATION_REQUIRED'
    end
  end
  if not redis.call('SET', KEYS[4], ARGV[3], 'NX', 'EX', 86400) then return 'IN_PROGRESS' end
  for index in pairs(thresholds) do
    redis.call('SADD', KEYS[index], ARGV[index])
    redis.call('EXPIRE', KEYS[index], 600)
  end
  redis.call('XADD', 'peer:audit', '*', 'body', ARGV[4])
end
for index, window in pairs(windows) do
  redis.call('LPUSH', KEYS[index], now + window)
  redis.call('LTRIM', KEYS[index], 0, limit - 1)
  redis.call('PEXPIRE', KEYS[index], window)
end
return 'OK'
