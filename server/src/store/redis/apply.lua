-- One transaction. ARGV: the time, whether it is durable, the number of checks, then for each key a step's name and
-- its arguments. Returns {the failed check's number, the wait} or else the number of replicas to wait for.
--
-- Redis runs all of this for each call, so the steps are branches: a table of functions would be built every time.

local position = 3
local function argument()
  position = position + 1
  return ARGV[position]
end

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

-- A rate is a list of the times at which its passes stop counting, newest first.
local passes = {}

-- Whether it holds, and for a rate how long until it would.
local function check(name, key)
  if name == 'present' then
    return live(key)
  elseif name == 'absent' then
    return not live(key)
  elseif name == 'holds' then
    return get(key) == argument()
  elseif name == 'short' then
    return redis.call('XLEN', key) < tonumber(argument())
  elseif name == 'rate' then
    local deciding = tonumber(redis.call('LINDEX', key, argument() - 1)) or now
    passes[key] = string.format('%d', now + argument())
    return deciding <= now, deciding - now
  elseif name == 'room' then
    local all, count = members_of(key), 0
    for _, member in ipairs(cjson.decode(argument())) do all[member] = '' end
    for _ in pairs(all) do count = count + 1 end
    return count <= tonumber(argument())
  end
  error('no such check: ' .. name)
end

local function write(name, key)
  if name == 'put' then
    local value, ttl = argument(), argument()
    redis.call('SET', key, value, 'PXAT', now + ttl)
  elseif name == 'keep' then
    redis.call('SET', key, argument())
  elseif name == 'delete' then
    redis.call('DEL', key)
  elseif name == 'prolong' then
    local ttl = argument()
    if live(key) then redis.call('PEXPIREAT', key, now + ttl) end
  elseif name == 'enqueue' then
    redis.call('XADD', key, '*', 'body', argument())
  elseif name == 'dequeue' then
    local ids = cjson.decode(argument())
    -- Lua unpacks only a few thousand values at once.
    for first = 1, #ids, 1000 do redis.call('XDEL', key, unpack(ids, first, math.min(first + 999, #ids))) end
  elseif name == 'add' then
    local owners, members, owner, ttl = members_of(key), argument(), argument(), argument()
    for _, member in ipairs(cjson.decode(members)) do
      local shared = owners[member] and owners[member] ~= owner
      redis.call('HSET', key, member, string.format('%d %s', now + ttl, shared and '' or owner))
    end
    redis.call('PEXPIREAT', key, now + ttl)
  elseif name == 'remove' then
    local owner = argument()
    for member, its_owner in pairs(members_of(key)) do
      if its_owner == owner then redis.call('HDEL', key, member) end
    end
  else
    error('no such write: ' .. name)
  end
end

local checks = tonumber(ARGV[3])
for index = 1, checks do
  local holds, wait = check(argument(), KEYS[index])
  if not holds then return {index, wait or 0} end
end
for index = checks + 1, #KEYS do
  write(argument(), KEYS[index])
end

for key, expires in pairs(passes) do
  redis.call('LPUSH', key, expires)
  redis.call('PEXPIREAT', key, expires)
  while tonumber(redis.call('LINDEX', key, '-1')) <= now do redis.call('RPOP', key) end
end

if ARGV[2] == '0' then return 0 end
local _, replicas = string.gsub(redis.call('INFO', 'replication'), 'state=online', '')
return replicas
