-- What the rmcp and FastMCP peers ask of Redis before a call, in one round trip: a live grant, room in each
-- sliding-window rate limit and, for a write, its claim, its place in the confirmation counter and its intent.
-- KEYS: the grant, the limit a minute, the limit an hour (tool calls), the claim and the counter (writes).
-- ARGV: the time in milliseconds, the limit; for a write, its fingerprint, its target and its audit event.
local now, limit = tonumber(ARGV[1]), tonumber(ARGV[2])
local windows = {[2] = 60000, [3] = KEYS[3] and 3600000}

if redis.call('EXISTS', KEYS[1]) == 0 then return 'GRANT_REVOKED' end
for index in pairs(windows) do
  local oldest = tonumber(redis.call('LINDEX', KEYS[index], limit - 1))
  if oldest and oldest > now then return 'RATE_LIMITED' end
end
if KEYS[4] then
  if redis.call('SCARD', KEYS[5]) + 1 - redis.call('SISMEMBER', KEYS[5], ARGV[4]) >= 20 then
    return 'CONFIRMATION_REQUIRED'
  end
  if not redis.call('SET', KEYS[4], ARGV[3], 'NX', 'EX', 86400) then return 'IN_PROGRESS' end
  redis.call('SADD', KEYS[5], ARGV[4])
  redis.call('EXPIRE', KEYS[5], 600)
  redis.call('XADD', 'peer:audit', '*', 'body', ARGV[5])
end
for index, window in pairs(windows) do
  redis.call('LPUSH', KEYS[index], now + window)
  redis.call('LTRIM', KEYS[index], 0, limit - 1)
  redis.call('PEXPIRE', KEYS[index], window)
end
return 'OK'
