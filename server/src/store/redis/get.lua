local values = {}
for index, key in ipairs(KEYS) do
  values[index] = get(key)
end
return values
