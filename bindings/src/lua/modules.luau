--!strict
-- Runs files, once each until they are edited. An edit keeps what the game has put in a module's table.

type Table = { [any]: any }
type Natives = {
    resolve: (from: string, name: any) -> { any },
    compile: (file: string, environment: Table, text: string?) -> () -> any,
    raise: (message: string) -> (),
    exports: (file: string) -> { data: Table, functions: { string } },
    callExport: (file: string, name: string, isMethod: boolean, ...any) -> any,
}
type Module = {
    value: any,
    environment: Table?,
    isExport: boolean?,
    -- A copy of its fields as its top level left them.
    written: Table?,
    -- The metatable of the tables that it gave before.
    forwarding: Table?,
}
local natives: Natives, globals: Table = ...

local modules = {
    -- The file of each table that a module has given.
    files = setmetatable({}, { __mode = "k" }) :: any,
    stale = {} :: Table,
    loaded = {} :: { [string]: Module },
    -- For each module, the file that first required it and the name that it used.
    required = {} :: Table,
    globals = globals,
}
local loaded = modules.loaded
-- Each file that is running, with the one that asked for it.
local loading: { [string]: string } = {}

-- Objects, modules and frozen tables are meant to be shared. Other tables are data.
local function isData(value: any): boolean
    return type(value) == "table"
        and getmetatable(value) == nil
        and not modules.files[value]
        and not table.isfrozen(value)
end

function modules.copy(value: any, copies: Table): any
    if not isData(value) then
        return value
    end
    if not copies[value] then
        local new = {}
        copies[value] = new
        for key, item in value do
            new[key] = modules.copy(item, copies)
        end
    end
    return copies[value]
end

function modules.isSame(left: any, right: any, seen: Table): boolean
    if type(left) ~= "table" or type(right) ~= "table" then
        return left == right
    elseif not isData(left) or not isData(right) then
        return rawequal(left, right) or (modules.files[left] ~= nil and modules.files[left] == modules.files[right])
    elseif seen[left] == right then
        return true
    end
    seen[left] = right
    for key, item in left do
        if not modules.isSame(item, right[key], seen) then
            return false
        end
    end
    for key in right do
        if left[key] == nil then
            return false
        end
    end
    return true
end

local function isMetamethod(key: any): boolean
    return type(key) == "string" and string.sub(key, 1, 2) == "__"
end

-- What has changed while the game ran is kept, unless the edit changes it too.
local function carryOver(old: Table, oldWritten: Table, new: Table, written: Table)
    for key, value in next, old do
        local hasMoved = type(value) ~= "function" and not modules.isSame(value, oldWritten[key], {})
        if hasMoved and not isMetamethod(key) and modules.isSame(oldWritten[key], written[key], {}) then
            local fresh = rawget(new, key)
            -- The new code may hold this table in a local as well.
            if isData(fresh) and isData(value) and not rawequal(fresh, value) then
                table.clear(fresh)
                for name, item in value do
                    fresh[name] = item
                end
            else
                rawset(new, key, value)
            end
        end
    end
end

-- Timers and objects still hold the old table, so it becomes a way to the new one.
local function forward(module: Module, old: Table, new: Table)
    local forwarding = module.forwarding or {}
    module.forwarding = forwarding
    forwarding.__index, forwarding.__newindex = new, new
    function forwarding.__iter(): ...any
        return next, new
    end
    function forwarding.__len(): number
        return #new
    end
    function forwarding.__call(_, ...: any): ...any
        return (new :: any)(...)
    end
    if not table.isfrozen(old) and pcall(setmetatable, old, forwarding) then
        for key in next, old do
            if not isMetamethod(key) then
                old[key] = nil
            end
        end
    end
end

local function remember(file: string, module: Module, value: any)
    local old = module.value
    if type(old) == "table" and type(value) ~= "table" then
        natives.raise(`{file} must return its table`)
    end
    module.value = value
    -- A file may pass on another's table.
    if type(value) ~= "table" or modules.files[value] then
        return
    end
    modules.files[value] = file
    local written, copies = {}, {}
    for key, item in next, value do
        written[key] = modules.copy(item, copies)
    end
    if module.written and modules.files[old] == file then
        if not table.isfrozen(value) then
            carryOver(old, module.written, value, written)
        end
        forward(module, old, value)
    end
    module.written = written
end

-- Another mod's module runs in that mod. This stands for it here.
local function proxyOf(file: string): Table
    local exports = natives.exports(file)
    local proxy = exports.data
    for _, name in exports.functions do
        proxy[name] = function(...: any): any
            local first = ...
            if type(first) == "table" and modules.files[first] == file then
                return natives.callExport(file, name, true, select(2, ...))
            end
            return natives.callExport(file, name, false, ...)
        end
    end
    return proxy
end

-- Each file has globals of its own, and a `require` that knows where the file is.
function modules.newEnvironment(file: string): Table
    local function require(name: any): any
        local module, isExport = unpack(natives.resolve(file, name))
        modules.required[module] = modules.required[module] or { file, name }
        return modules.run(module, file, isExport)
    end
    return setmetatable({ require = require }, { __index = globals, __metatable = false }) :: any
end

local function refuseCycle(file: string, from: string?)
    local chain = file
    while from and from ~= file and loading[from] do
        chain, from = `{from} -> {chain}`, loading[from]
    end
    natives.raise(`these files require each other: {file} -> {chain}`)
end

-- If an edited file fails, later callers get what it gave before.
function modules.run(file: string, from: string?, isExport: boolean?): any
    if loaded[file] and not modules.stale[file] then
        return loaded[file].value
    elseif loading[file] then
        refuseCycle(file, from)
    end
    modules.stale[file] = nil
    local module: Module = loaded[file] or { value = nil }
    local environment = module.environment or modules.newEnvironment(file)
    module.environment = environment
    module.isExport = isExport
    local chunk = not isExport and natives.compile(file, environment)
    local succeeded, value = pcall(function(): any
        loading[file] = from or file
        return if chunk then chunk() else proxyOf(file)
    end)
    -- No call may come before this: one that is over its budget raises at each.
    loading[file] = nil
    if not succeeded then
        error(value, 0)
    end
    remember(file, module, value)
    loaded[file] = module
    return value
end

-- What a module gives now, in place of a table that it gave before. Anything else is left alone.
function modules.current(value: any): any
    local file = type(value) == "table" and modules.files[value]
    local module = file and loaded[file]
    return if module then modules.run(file, nil, module.isExport) else value
end

return modules
