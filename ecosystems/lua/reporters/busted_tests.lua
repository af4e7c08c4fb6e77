-- Runs busted on the files that it is given, and writes Taskmill's events (core/grading/events.ts).
local report = assert(io.open(os.getenv('TASKMILL_REPORT'), 'a'))
-- Tests may replace any global.
local concat, format, gsub, stdout, tostring = table.concat, string.format, string.gsub, io.stdout, tostring

local function quoted(text)
  return '"' .. gsub(tostring(text), '[%c"\\]', function(char) return format('\\u%04x', char:byte()) end) .. '"'
end

local function emit(kind, file, rest)
  report:write(format('{"type":"%s"%s%s}\n', kind, file and ',"file":' .. quoted(file) or '', rest or ''))
  report:flush()
end

local STATUSES = { success = 'pass', pending = 'skip' }

package.preload['busted.outputHandlers.taskmill'] = function()
  return function()
    local busted, current = require('busted'), nil

    local function on(channel, listener)
      busted.subscribe(channel, function(...)
        listener(...)
        return nil, true
      end)
    end

    local function problem(element, _, message)
      stdout:write(format('%s: %s\n', tostring(element.name), tostring(message)))
      if element.descriptor == 'it' then return end
      local isFile = element.descriptor == 'file'
      local file = isFile and element.name or current
      if not file then return end
      emit('problem', file, format(',"status":"%s"', isFile and 'unloaded' or 'failed'))
      -- A file with a syntax error never starts.
      if file ~= current then emit('finish', file) end
    end

    local function listen()
      on({ 'error' }, problem)
      on({ 'failure' }, problem)
      on({ 'file', 'start' }, function(file)
        current = file.name
        emit('start', current)
      end)
      on({ 'file', 'end' }, function() emit('finish', current) end)
      on({ 'test', 'end' }, function(element, _, status)
        local titles = {}
        while element and element.descriptor ~= 'file' do
          table.insert(titles, 1, quoted(element.name or ''))
          element = busted.parent(element)
        end
        emit('test', current, format(',"titles":[%s],"status":"%s"', concat(titles, ','), STATUSES[status] or 'fail'))
      end)
      on({ 'exit' }, function() emit('end') end)
    end

    return { subscribe = listen }
  end
end

for _, option in ipairs({ '--output=taskmill', '--keep-going', '--no-coverage', '--no-shuffle', '--ignore-lua' }) do
  table.insert(arg, 1, option)
end
require('busted.runner')({ standalone = false })
