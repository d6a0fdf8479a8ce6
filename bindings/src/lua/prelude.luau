--!strict
-- Runs once in each VM, before the globals are frozen. It holds what is simpler in Lua than in Rust.

type Table = { [any]: any }
type Natives = {
    print: (line: string) -> (),
    resolve: (from: string, name: any) -> string,
    compile: (path: string, environment: Table) -> () -> any,
    raise: (message: string) -> (),
    call: (behavior: any, name: string, ...any) -> any,
    behaviorMethods: Table,
    functions: Table,
}
local natives: Natives, globals: Table = ...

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

-- What each file gave, by path, and the same as a set.
local results: { [string]: { value: any } } = {}
local isModule: Table = {}
local loading: { string } = {}

local function run(path: string): any
    if results[path] then
        return results[path].value
    end
    local cycle = table.find(loading, path)
    if cycle then
        natives.raise(`these files require each other: {table.concat(loading, " -> ", cycle)} -> {path}`)
    end
    -- Each file has globals of its own, and a `require` that knows where the file is.
    local environment = setmetatable({
        require = function(name: any): any
            return run(natives.resolve(path, name))
        end,
    }, { __index = globals, __metatable = false })
    local chunk = natives.compile(path, environment :: any)
    table.insert(loading, path)
    local succeeded, value = pcall(chunk)
    table.remove(loading, table.find(loading, path))
    if not succeeded then
        error(value, 0)
    end
    results[path] = { value = value }
    if type(value) == "table" then
        isModule[value] = true
    end
    return value
end

-- Objects, modules and frozen tables are meant to be shared. Other tables are data.
local function copy(value: any, copies: Table): any
    if type(value) ~= "table" or getmetatable(value) ~= nil or isModule[value] or table.isfrozen(value) then
        return value
    end
    if not copies[value] then
        local new = {}
        copies[value] = new
        for key, item in value do
            new[key] = copy(item, copies)
        end
    end
    return copies[value]
end

local prelude = {
    -- The instance of each behavior handle, and the other way round.
    instances = {} :: Table,
    handles = setmetatable({}, { __mode = "k" }) :: any,
    state = {} :: Table,
    -- Each function of the API, by its number.
    functions = natives.functions,
}
isModule[prelude.state] = true

-- Gives a script's table, and then what `instantiate` needs of it.
function prelude.loadClass(path: string, input: any): (Table?, Table?)
    local class = run(path)
    -- A `main` script may be plain statements.
    if class == nil and not string.find(path, "/") then
        class = {}
    end
    if type(class) ~= "table" then
        return nil, nil
    end
    class = if table.isfrozen(class) then table.clone(class) else class
    local defaults, copies = {}, {}
    -- A script that inherits from another gets copies of that one's variables too.
    local owner: any, seen = class, {}
    while type(owner) == "table" and not seen[owner] do
        seen[owner] = true
        for key, value in next, owner do
            local isMetamethod = type(key) == "string" and string.sub(key, 1, 2) == "__"
            local isData = type(value) ~= "function" and typeof(value) ~= "InputMap" and not isMetamethod
            if isData and defaults[key] == nil and class[key] == value then
                defaults[key] = copy(value, copies)
            end
        end
        local metatable = getmetatable(owner)
        owner = type(metatable) == "table" and rawget(metatable, "__index")
    end
    -- It is the same for every instance, and smaller instances are quicker.
    if defaults.input == nil then
        rawset(class, "input", input)
    end
    for name, method in natives.behaviorMethods do
        if class[name] == nil then
            rawset(class, name, method)
        end
    end
    return class, { defaults = defaults, metatable = { __index = class, __tostring = rawget(class, "__tostring") } }
end

-- Names and values follow in turn. A table of them would be garbage between one instance and the next.
function prelude.instantiate(template: Table, handle: any, entity: any, ...: any): Table
    local instance, copies = table.clone(template.defaults), nil :: Table?
    for key, value in instance do
        if type(value) == "table" then
            copies = copies or {}
            instance[key] = copy(value, copies :: Table)
        end
    end
    for index = 1, select("#", ...), 2 do
        instance[(select(index, ...))] = (select(index + 1, ...))
    end
    instance.entity = entity
    prelude.instances[handle] = instance
    prelude.handles[instance] = handle
    return setmetatable(instance, template.metatable) :: any
end

function prelude.get(owner: Table, name: string): any
    return owner[name]
end

function prelude.set(owner: Table, name: string, value: any)
    owner[name] = value
end

-- A proxy's method as a value, for `pcall(proxy.Method, proxy)` and `if proxy.Method then`.
function prelude.bind(name: string): (any, ...any) -> any
    return function(proxy: any, ...: any): any
        return natives.call(proxy, name, ...)
    end
end

-- The words of an error value that has its own, or nil.
function prelude.describe(value: any): string?
    local text = plainTostring(value)
    return if isAddress(text) then nil else text
end

return prelude
