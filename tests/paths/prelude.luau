-- What `at` counts from.
local home = vec3.zero

local function at(x, y, z)
    return precise.Add(home, vec3(x, y, z))
end

--- Fails at the caller's line unless two numbers or points agree.
local function near(found, expected, tolerance)
    local gap = if type(found) == "number" then math.abs(found - expected) else precise.Distance(found, expected)
    if not (gap <= tolerance) then
        error(`{found} is {gap} from {expected}`, 2)
    end
end

--- Static, unless the options say otherwise.
local function solid(position, scale, options, shape)
    local all = table.clone(options or {})
    all.position, all.scale, all.motion = position, scale, all.motion or "static"
    return level:SpawnPrimitive(shape or "box", all)
end

local function floor(side)
    return solid(at(0, -0.5, 0), vec3(side, 1, side))
end

--- 10 m along X, and 1 m thick.
local function wall(options)
    return solid(at(0, 1.5, 0), vec3(10, 3, 1), options)
end

--- The length of the way from 5 m before that wall to 5 m behind it, or nil.
local function across(options)
    local route = nav:FindRoute(at(0, 0, 5), at(0, 0, -5), options)
    return if route and not route.partial then route.length else nil
end

--- The same past the wall's end, with 0.4 m to spare: 2 × √(5.4² + 4.1²) + 1.8, less for round corners.
local AROUND = 15.2

local function walker(position, script, vars, character)
    local entity = solid(position, vec3(0.8, 0.9, 0.8), { motion = "kinematic" }, "capsule")
    entity:AddComponent("CHARACTER", character)
    if script then
        entity:AddComponent("SCRIPT", { script = script, vars = vars })
    end
    return entity
end

