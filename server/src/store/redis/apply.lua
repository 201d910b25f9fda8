-- One transaction. ARGV: the time, whether it is durable, the number of checks, then for each key a step's name and
-- its arguments. Returns {the failed check's number, the wait} or else the number of replicas to wait for.

-- A set is a hash of member -> "expiry owner"; a shared member's owner is empty.
local function members_of(key)
  local flat, owners = redis.call('HGETALL', key), {}
  for index = 1, #flat, 2 do
    local expires, owner = string.match(flat[index + 1], '^(%d+) (.*)$')
    if tonumber(expires) > now then
      owners[flat[index]] = owner
    else
      redis.call('HDEL', key, flat[index])
    end
  end
  return owners
end

-- Each step has its number of arguments. A check returns how long to wait if it does not hold.
local steps = {}
local function step(name, arity, run) steps[name] = {arity, run} end
local function unless(holds) if not holds then return 0 end end

step('present', 0, function(key) return unless(live(key)) end)
step('absent', 0, function(key) return unless(not live(key)) end)
step('holds', 1, function(key, expected) return unless(get(key) == expected) end)
step('short', 1, function(key, bound) return unless(redis.call('XLEN', key) < tonumber(bound)) end)

-- A rate is a list of the times at which its passes stop counting, newest first.
local passes = {}
step('rate', 2, function(key, limit, window)
  local deciding = tonumber(redis.call('LINDEX', key, limit - 1))
  if deciding and deciding > now then return deciding - now end
  passes[key] = now + window
end)

step('room', 2, function(key, members, most)
  local all, count = members_of(key), 0
  for _, member in ipairs(cjson.decode(members)) do all[member] = '' end
  for _ in pairs(all) do count = count + 1 end
  return unless(count <= tonumber(most))
end)

step('put', 2, function(key, value, ttl) redis.call('SET', key, value, 'PXAT', now + ttl) end)
step('keep', 1, function(key, value) redis.call('SET', key, value) end)
step('delete', 0, function(key) redis.call('DEL', key) end)
step('prolong', 1, function(key, ttl) if live(key) then redis.call('PEXPIREAT', key, now + ttl) end end)
step('enqueue', 1, function(key, body) redis.call('XADD', key, '*', 'body', body) end)
step('dequeue', 1, function(key, ids)
  for _, id in ipairs(cjson.decode(ids)) do redis.call('XDEL', key, id) end
end)

step('add', 3, function(key, members, owner, ttl)
  local owners = members_of(key)
  for _, member in ipairs(cjson.decode(members)) do
    local shared = owners[member] and owners[member] ~= owner
    redis.call('HSET', key, member, string.format('%d %s', now + ttl, shared and '' or owner))
  end
  redis.call('PEXPIREAT', key, now + ttl)
end)

step('remove', 1, function(key, owner)
  for member, its_owner in pairs(members_of(key)) do
    if its_owner == owner then redis.call('HDEL', key, member) end
  end
end)

local checks, position = tonumber(ARGV[3]), 4
for index, key in ipairs(KEYS) do
  local arity, run = unpack(steps[ARGV[position]])
  local wait = run(key, unpack(ARGV, position + 1, position + arity))
  if index <= checks and wait then return {index, wait} end
  position = position + arity + 1
end

for key, expires in pairs(passes) do
  redis.call('LPUSH', key, expires)
  redis.call('PEXPIREAT', key, expires)
  while tonumber(redis.call('LINDEX', key, -1)) <= now do redis.call('RPOP', key) end
end

if ARGV[2] == '0' then return 0 end
local _, replicas = string.gsub(redis.call('INFO', 'replication'), 'state=online', '')
return replicas
