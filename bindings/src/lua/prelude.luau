--!strict
-- Classes and instances. It runs once in each VM, and holds what is simpler in Lua than in Rust.

type Table = { [any]: any }
type Natives = {
    compile: (file: string, environment: Table, text: string?) -> (...any) -> ...any,
    call: (behavior: any, name: string, ...any) -> any,
    isWrapped: (behavior: any, name: string) -> boolean,
    callWrapped: (behavior: any, name: string, ...any) -> { any },
    behaviorMethods: Table,
    functions: Table,
}
local natives: Natives, modules: Table = ...
local copy = modules.copy

local prelude = {
    -- The instance of each behavior handle, and the other way round.
    instances = {} :: Table,
    handles = setmetatable({}, { __mode = "k" }) :: any,
    state = {} :: Table,
    -- Each function of the API, by its number.
    functions = natives.functions,
    stale = modules.stale,
    run = modules.run,
    modules = modules,
    -- The table of each `main` by its file, and the defaults of the instances that have each metatable.
    mains = {} :: Table,
    defaults = setmetatable({}, { __mode = "k" }) :: any,
    -- The functions that `intercept` has made, each with the instance's own function that it hides, or true.
    stubs = setmetatable({}, { __mode = "k" }) :: any,
}
local stubs = prelude.stubs
modules.files[prelude.state] = "game.state"

-- The globals of each `main` and of the console, which outlive their runs.
local environments: { [string]: Table } = {}

local function compile(file: string, text: string): (...any) -> ...any
    environments[file] = environments[file] or modules.newEnvironment(file)
    return natives.compile(file, environments[file], text)
end

-- Gives a script's table, and then what `instantiate` needs of it. With `text` it is run afresh, and
-- may be plain statements.
function prelude.loadClass(file: string, input: any, text: string?): (Table?, Table?)
    local class = if text then compile(file, text)() or {} else modules.run(file)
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
    local metatable = { __index = class, __tostring = rawget(class, "__tostring") }
    prelude.defaults[metatable], prelude.mains[file] = defaults, text and class
    return class, { defaults = defaults, metatable = metatable }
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

-- Gives an instance the methods and the defaults of an edited script. The names to keep follow.
function prelude.reload(instance: Table, former: Table, template: Table, ...: string)
    local kept, copies = { ... }, {}
    for key, value in next, instance do
        local current = modules.current(value)
        if not rawequal(current, value) then
            instance[key] = current
        end
    end
    for key, default in template.defaults do
        local isUntouched = modules.isSame(rawget(instance, key), former.defaults[key], {})
        if isUntouched and not table.find(kept, key) and not modules.isSame(default, former.defaults[key], {}) then
            rawset(instance, key, copy(default, copies))
        end
    end
    setmetatable(instance, template.metatable)
end

-- A method as its script wrote it.
function prelude.original(instance: Table, name: string): any
    local hidden = stubs[rawget(instance, name)]
    if hidden == true then
        return (getmetatable(instance :: any) :: any).__index[name]
    end
    return hidden or instance[name]
end

function prelude.intercept(instance: Table, name: string)
    local own = rawget(instance, name)
    local function stub(...: any): ...any
        if rawequal((...), instance) and natives.isWrapped(instance, name) then
            local results = natives.callWrapped(instance, name, select(2, ...))
            return unpack(results, 2, results[1] + 1)
        end
        return prelude.original(instance, name)(...)
    end
    if not stubs[own] then
        stubs[stub] = own or true
        rawset(instance, name, stub)
    end
end

function prelude.callExport(file: string, name: string, isMethod: boolean, ...: any): any
    local module = modules.run(file)
    return if isMethod then module[name](module, ...) else module[name](...)
end

-- A line of the console is an expression if it can be.
function prelude.evaluate(line: string, main: any): ...any
    local isExpression, chunk = pcall(compile, "", `return {line}`)
    environments[""].self = main
    return (if isExpression then chunk else compile("", line))()
end

-- The same for a debugger, among the variables of a call that has stopped.
function prelude.evaluateAmong(line: string, globals: Table, cells: Table): ...any
    local scope = {}
    function scope.__index(_, name: string): any
        return if cells[name] then cells[name].value else globals[name]
    end
    function scope.__newindex(_, name: string, value: any)
        if cells[name] then
            cells[name] = { value = value, isAssigned = true }
        else
            globals[name] = value
        end
    end
    local environment: any = setmetatable({}, scope)
    local isExpression, chunk = pcall(natives.compile, "", environment, `return {line}`)
    return (if isExpression then chunk else natives.compile("", environment, line))()
end

function prelude.less(left: any, right: any): boolean
    return left < right
end

return prelude
