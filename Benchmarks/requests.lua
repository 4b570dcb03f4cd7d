-- For wrk: a path that never repeats. The argument is its pattern, given a value, a count and the number of one
-- of forty photographs.
local pattern
local serial = 0

function init(arguments)
  pattern = "GET " .. arguments[1] .. " HTTP/1.1\r\nHost: localhost\r\n\r\n"
  math.randomseed(os.time())
  serial = math.random(9999991)
end

-- The multiplication scatters the counts, and repeats none in ten million.
function request()
  serial = serial + 1
  return string.format(pattern, math.random(4999) / 1000, serial * 7919 % 9999991, serial % 40 + 1)
end
