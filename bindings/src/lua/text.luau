--!strict
-- Replaces the globals that turn values into text, or else would let addresses show.

type Table = { [any]: any }
local natives: { print: (line: string) -> (), checkOrder: ((Table) -> ())? }, globals: Table = ...

-- Addresses differ from run to run, so tables and functions are numbered in the order they are shown.
local plainTostring, plainFormat = tostring, string.format
local numbers: Table = setmetatable({}, { __mode = "k" }) :: any
local lastNumber = 0
local hasAddress: Table = { table = true, ["function"] = true, thread = true, buffer = true }

local function isAddress(text: string): boolean
    return string.find(text, "^%w+: 0x%x+$") ~= nil
end

local function show(value: any): string
    local text = plainTostring(value)
    if not hasAddress[type(value)] or not isAddress(text) then
        return text
    end
    if not numbers[value] then
        lastNumber += 1
        numbers[value] = lastNumber
    end
    return plainFormat("%s: 0x%016x", typeof(value), numbers[value])
end

globals.tostring = show

-- Interpolated strings come here too.
function globals.string.format(pattern: string, ...: any): string
    for index = 1, select("#", ...) do
        if hasAddress[type((select(index, ...)))] then
            local values = table.pack(...)
            values[index] = show(values[index])
            return globals.string.format(pattern, table.unpack(values, 1, values.n))
        end
    end
    return plainFormat(pattern, ...)
end

function globals.print(...: any)
    local parts = table.pack(...)
    for index = 1, parts.n do
        parts[index] = show(parts[index])
    end
    natives.print(table.concat(parts, "\t"))
end

-- Only while a game is recorded or replayed.
local checkOrder, plainPairs = natives.checkOrder, pairs
if checkOrder then
    function globals.pairs(value: Table): any
        checkOrder(value)
        return plainPairs(value)
    end
end

-- The words of an error value that has its own, or nil.
return function(value: any): string?
    local text = plainTostring(value)
    return if isAddress(text) then nil else text
end
