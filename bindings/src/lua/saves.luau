--!strict
-- Flattens a VM's data into a heap for a save, and builds it again. No metamethod and no script's code runs.
--
-- A heap is a list of tables, each as its metatable and then its keys and values in turn. The first has the roots:
-- an instance, a module's file, or `true` for `game.state`. What is no plain value or handle is a link:
--   {3}                      the third table of the heap
--   {"file", "key", ...}     what a file's table holds under those keys
--   {false}                  nil, in place of a default
--   {true, "hex", isBuffer}  bytes
-- A hole is something that could not be kept. Whatever is in its place when the save is loaded stays.

type Table = { [any]: any }
local _, prelude: Table = ...
local modules, handles, instances, state = prelude.modules, prelude.handles, prelude.instances, prelude.state

local NOTHING = table.freeze({ false })
local STATE, GLOBALS = "game.state", "globals"
-- How many keys down a function or a constant table is still known by its name.
local MAX_PATH = 5

local function isInstance(value: any): boolean
    local handle = handles[value]
    return handle ~= nil and rawequal(instances[handle], value)
end

local function isWritable(value: any): boolean
    return type(value) == "table" and not table.isfrozen(value) and not modules.files[value] and not handles[value]
end

-- An object changes with no trace, so it always counts as changed.
local function hasChanged(module: Table, key: any): boolean
    local value = rawget(module.value, key)
    if type(value) == "function" or (key == "input" and typeof(value) == "InputMap") then
        return false
    end
    local isCompared, isSame = pcall(modules.isSame, value, module.written[key], {})
    return not (isCompared and isSame) or (isWritable(value) and getmetatable(value) ~= nil)
end

-- The keys of each module that play has changed, by its file.
local function changedFields(): { [string]: Table }
    local changed = {}
    for file, module in modules.loaded do
        if module.written and not module.isExport and not table.isfrozen(module.value) then
            changed[file] = {}
            for _, owner in { module.value, module.written } do
                for key in next, owner do
                    changed[file][key] = changed[file][key] or hasChanged(module, key) or nil
                end
            end
        end
    end
    return changed
end

local function filesTables(): Table
    local tables = table.clone(prelude.mains)
    for file, module in modules.loaded do
        tables[file] = module.value
    end
    tables[STATE], tables[GLOBALS] = state, modules.globals
    return tables
end

-- The link to each function and each unchanged table that a file's table holds.
local function landmarks(changed: { [string]: Table }): Table
    local links, seen, queue = {}, {}, {}
    local function visit(value: any, path: Table, isConstant: boolean)
        if not seen[value] and not handles[value] then
            seen[value], links[value] = true, if isConstant or type(value) == "function" then path else nil
            if type(value) == "table" and #path <= MAX_PATH and value ~= state then
                table.insert(queue, { value, path, isConstant })
            end
        end
    end
    for file, value in filesTables() do
        if type(value) == "table" or type(value) == "function" then
            visit(value, { file }, true)
        end
    end
    local done = 0
    while done < #queue do
        done += 1
        local owner, path, isConstant = unpack(queue[done] :: Table)
        local changedKeys = #path == 1 and changed[path[1]]
        for key, value in next, owner do
            local kind = type(value)
            if (kind == "table" or kind == "function") and (type(key) == "string" or type(key) == "number") then
                local longer = table.clone(path)
                table.insert(longer, key)
                visit(value, longer, isConstant and not (changedKeys and changedKeys[key]))
            end
        end
    end
    return links
end

local function toHex(bytes: string): string
    return (string.gsub(bytes, ".", function(byte: string): string
        return string.format("%02x", string.byte(byte))
    end))
end

local function fromHex(hex: string): string
    return (string.gsub(hex, "%x%x", function(digits: string): string
        return string.char(tonumber(digits, 16) :: number)
    end))
end

-- `behaviors` has each instance, and then the values that its row gives it.
local function save(behaviors: Table, isOwn: boolean): (Table, Table, Table)
    local changed = changedFields()
    local links, roots = landmarks(changed), { false } :: Table
    local heap, pending, incomplete, losses = { roots }, {}, {}, 0

    local function link(value: any): any
        local kind = type(value)
        if kind == "string" then
            return if utf8.len(value) then value else { true, toHex(value), false }
        elseif kind == "buffer" then
            return { true, toHex(buffer.tostring(value)), true }
        elseif kind == "table" and not links[value] and not isInstance(value) then
            table.insert(heap, {})
            table.insert(pending, value)
            links[value] = { #heap }
        elseif (kind == "function" and not links[value]) or kind == "thread" then
            losses += 1
            return nil
        end
        return (kind == "table" or kind == "function") and links[value] or value
    end

    local function flatten(flat: Table, owner: Table)
        local count = 1
        for key, value in next, owner do
            flat[count + 1], flat[count + 2] = link(key), if rawequal(value, NOTHING) then NOTHING else link(value)
            count += 2
        end
    end

    local function addRoot(owner: any, fields: Table)
        local flat = { false }
        table.insert(heap, flat)
        table.insert(roots, owner)
        table.insert(roots, { #heap })
        flatten(flat, fields)
        while #pending > 0 do
            local value = table.remove(pending) :: Table
            local own, metatable = heap[links[value][1]], getmetatable(value :: any)
            own[1] = if metatable then links[metatable] else false
            losses += if own[1] == nil and not handles[value] then 1 else 0
            flatten(own, value)
        end
    end

    for file, keys in (if isOwn then changed else {}) :: Table do
        local fields = {}
        for key in keys do
            local value = rawget(modules.loaded[file].value, key)
            fields[key] = if value == nil then NOTHING else value
        end
        if next(fields) ~= nil then
            addRoot(file, fields)
        end
    end
    if isOwn then
        addRoot(true, state)
    end
    for index = 1, #behaviors, 2 do
        local instance, authored = behaviors[index], behaviors[index + 1]
        local defaults, fields, earlierLosses = prelude.defaults[getmetatable(instance) or false] or {}, {}, losses
        for key, value in next, instance do
            local initial = if authored[key] == nil then defaults[key] else authored[key]
            -- Only a row's own list is compared. Any other table may be shared, and must stay so.
            local isSame = rawequal(value, initial) and type(value) ~= "table"
                or (type(value) == "userdata" and value == initial)
                or (type(authored[key]) == "table" and modules.isSame(value, initial, {}))
            fields[key] = if isSame or key == "entity" or prelude.stubs[value] == true then nil else value
        end
        for _, initials in { defaults, authored } do
            for key in next, initials do
                fields[key] = if rawget(instance, key) == nil then NOTHING else fields[key]
            end
        end
        addRoot(instance, fields)
        if losses > earlierLosses then
            table.insert(incomplete, instance)
        end
    end
    return heap, if isOwn then modules.required else {}, incomplete
end

local function requireAll(required: Table)
    for _, request in required do
        -- The file may be gone.
        pcall(modules.newEnvironment(request[1]).require, request[2])
    end
end

-- Gives a module's field back what its top level made it. The file may hold its table in a local as well.
local function reset(module: Table, key: any)
    local value, written = rawget(module.value, key), modules.copy(module.written[key], {})
    if isWritable(value) and isWritable(written) and not rawequal(value, written) then
        table.clear(value)
        for name, item in next, written do
            rawset(value, name, item)
        end
    else
        rawset(module.value, key, written)
    end
end

local function restore(heap: Table?, behaviors: Table, isOwn: boolean, adds: boolean)
    local flats: Table = heap or { {} }
    -- For each of the heap's tables: what it becomes, and what was in its place before.
    local tables, formers, files = {}, {}, filesTables()
    local isRestored, changed = {}, if isOwn then changedFields() else {}
    for _, instance in behaviors do
        isRestored[instance] = isInstance(instance)
    end

    local function numberIn(link: any): number?
        local number = type(link) == "table" and not handles[link] and rawget(link, 1)
        return if type(number) == "number" and flats[number] then number else nil
    end

    local function follow(link: any): any
        if type(link) ~= "table" or handles[link] or link == state then
            return link
        elseif link[1] == true then
            return if link[3] then buffer.fromstring(fromHex(link[2])) else fromHex(link[2])
        elseif type(link[1]) == "string" then
            local value = files[link[1]]
            for index = 2, #link do
                value = if type(value) == "table" then rawget(value, link[index]) else nil
            end
            return value
        end
        return tables[link[1]]
    end

    local function emptyInto(number: number, owner: Table)
        tables[number], formers[number] = owner, {}
        for key, value in next, owner do
            formers[number][key] = value
        end
        table.clear(owner)
    end

    local hasState = false
    for index, owner in next, flats[1] do
        local number = index % 2 == 0 and numberIn(flats[1][index + 1])
        if number and isRestored[owner] then
            tables[number], formers[number] = owner, owner
        elseif number and owner == true and isOwn and adds then
            tables[number], formers[number] = state, state
        elseif number and owner == true and isOwn then
            hasState = true
            emptyInto(number, state)
        elseif number and changed[owner] then
            local module = modules.loaded[owner].value
            tables[number], formers[number] = module, module
            for place, key in next, flats[number] do
                local inner = place % 2 == 0 and numberIn(flats[number][place + 1])
                if inner and not tables[inner] and isWritable(rawget(module, key)) then
                    emptyInto(inner, rawget(module, key))
                end
                changed[owner][key] = if place % 2 == 0 then nil else changed[owner][key]
            end
        end
    end
    if isOwn and not hasState and not adds then
        table.clear(state)
    end
    for file, keys in changed do
        for key in keys do
            reset(modules.loaded[file], key)
        end
    end

    for number in flats do
        tables[number] = tables[number] or {}
    end
    -- A table comes after the first one that holds it, so its former is known by its turn.
    for number = 2, #flats do
        local flat, owner, former = flats[number], tables[number], formers[number]
        for index, keyLink in next, flat do
            local key = if index % 2 == 0 then follow(keyLink) else nil
            if key ~= nil then
                local link, before = flat[index + 1], former and rawget(former, key)
                local inner = numberIn(link)
                if inner and not formers[inner] and type(before) == "table" then
                    formers[inner] = before
                end
                rawset(owner, key, if link == nil then before else follow(link))
            end
        end
    end
    for number = 2, #flats do
        local link, former = flats[number][1], formers[number]
        local metatable = if link == nil then former and getmetatable(former :: any) else follow(link)
        if type(metatable) == "table" and isWritable(tables[number]) then
            pcall(setmetatable, tables[number], metatable)
        end
    end
end

prelude.save, prelude.requireAll, prelude.restore = save, requireAll, restore

return prelude
