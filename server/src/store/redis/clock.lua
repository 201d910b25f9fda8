-- Both scripts begin with this. Times are Unix milliseconds.
-- Taking the later clock keeps a server that runs behind from writing keys that have already expired.
local time = redis.call('TIME')
local now = math.max(tonumber(ARGV[1]), time[1] * 1000 + math.floor(time[2] / 1000))

local function live(key)
  local expires = redis.call('PEXPIRETIME', key)
  return expires == -1 or expires > now
end

local function get(key)
  return live(key) and redis.call('GET', key)
end
