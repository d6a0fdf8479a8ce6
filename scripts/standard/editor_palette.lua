-- The blocks that the block editor offers.
local palette = {}

local SLOTS = 10
local SPECIAL = { "SPECIAL.spawn-blue.none", "SPECIAL.spawn-red.none", "SPECIAL.barrier.full" }
-- For a map with no art, in which they are drawn as stand-ins.
local PLAIN = { "plain.block.full", "plain.brick.full", "plain.ramp.wedge", "plain.eave.iwedge", "plain.ladder.ladder" }

function palette.IsName(name: any): boolean
    return type(name) == "string" and #name <= 256 and name:match("^[^.]+%.[^.]+%.[^.]") ~= nil
end

-- A name's theme, its own part and the rest.
function palette.Parts(name: string): (string, string, string)
    local theme, own, rest = name:match("^([^.]+)%.([^.]+)%.(.+)")
    return theme or "", own or name, rest or ""
end

-- Sorted, with the `SPECIAL` ones last.
function palette.Names(map: BlockMap): { string }
    local names, isListed = {}, {}
    local function add(list: { string }, isSpecial: boolean)
        for _, name in list do
            if palette.IsName(name) and not isListed[name] and (palette.Parts(name) == "SPECIAL") == isSpecial then
                table.insert(names, name)
                isListed[name] = true
            end
        end
    end
    local known = map:Names()
    add(known, false)
    add(if #names == #map:Names("plain.*") then PLAIN else {}, false)
    add(known, true)
    add(SPECIAL, true)
    return names
end

-- The map's `palette` key, filled up with other blocks.
function palette.HotBar(map: BlockMap): { string }
    local bar, wanted = {}, map.keys.palette
    for _, list in { if type(wanted) == "table" then wanted else {}, palette.Names(map) } do
        for _, name in ipairs(list) do
            if #bar < SLOTS and palette.IsName(name) and not table.find(bar, name) then
                table.insert(bar, name)
            end
        end
    end
    return bar
end

return palette
