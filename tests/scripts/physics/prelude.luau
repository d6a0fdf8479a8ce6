local Trial = {}

--- Fails at the caller's line unless two numbers or vectors agree.
function Trial.near(found, expected, tolerance)
    local gap = if type(found) == "number" then math.abs(found - expected) else vec3.Distance(found, expected)
    if not (gap <= (tolerance or 1e-3)) then
        error(`{found} is not {expected}`, 2)
    end
end

--- A primitive: a dynamic cube of 1 m and 1 kg unless the options say otherwise.
function Trial.box(x, y, z, options, shape)
    local all = table.clone(options or {})
    all.position = vec3(x, y, z)
    return level:SpawnPrimitive(shape or "box", all)
end

--- Its top is at a height of 0.
function Trial.floor(friction)
    return Trial.box(0, -0.5, 0, { motion = "static", scale = vec3(200, 1, 200), friction = friction, name = "Floor" })
end

function Trial.named(name)
    return level:ByName(name)
end

--- The point that a ray hits, if any.
function Trial.ray(origin, direction, options)
    local hit = physics:Raycast(origin, direction, 1000, options)
    return hit and hit.point
end

return Trial
