-- Calls the physics API at random, with values from the ends of what it accepts.
local Chaos = {}
local entities = {}

local function pick(list)
    return list[math.random(#list)]
end

local function amount()
    return pick({ 0, 1e-30, 1e-6, 0.01, 0.5, 1, 1, 1, 2, 3, 100, 1e5, 1e9 })
end

local function vector()
    local function part()
        return (if math.random() < 0.7 then math.random() * 3 else amount()) * pick({ 1, -1 })
    end
    return vec3(part(), part(), part())
end

local function rotation()
    return quat.FromAxisAngle(vector() + vec3(0.1, 0.2, 0.3), math.random() * 6)
end

local FORMS = { "BOX", "SPHERE", "CAPSULE", "CYLINDER", "CONVEX", "MESH" }
local MOTIONS = { "static", "dynamic", "dynamic", "kinematic" }
local JOINTS = { "fixed", "ball", "hinge", "slider", "spring", "distance", "rope" }

local ACTIONS = {
    function(it) it.position = vector() end,
    function(it) it.rotation = rotation() end,
    function(it) it.scale = vector() end,
    function(it) it.parent = if math.random() < 0.7 then pick(entities) else nil end,
    function(it) it.active = math.random() < 0.8 end,
    function(it) it:Destroy() end,
    function(it) table.insert(entities, #it.children < 2 and level:Spawn(it, { keepTemplate = true }) or it) end,
    function(it) it:AddComponent("COLLIDER", { shape = pick(FORMS), isTrigger = math.random() < 0.3 }) end,
    function(it) it:AddComponent("COLLIDER", { shape = pick(FORMS), autoFit = false, size = vector(), radius = amount(), center = vector() }) end,
    function(it) it:AddComponent("CHARACTER", { radius = amount(), stepHeight = amount(), snapDistance = amount() }) end,
    function(it) it:AddComponent("SCRIPT", { script = "Rotator" }) end,
    function(it) it:RemoveComponent(pick({ "COLLIDER", "RIGIDBODY", "CHARACTER", "CONSTRAINT" })) end,
    function(it) it.character:Move(vector()) end,
    function(it) it.character:Jump(amount()) end,
    function(it) it.body.motion = pick(MOTIONS) end,
    function(it) it.body.suspended = math.random() < 0.3 end,
    function(it) it.body[pick({ "mass", "friction", "linearDamping", "gravityScale" })] = amount() end,
    function(it) it.body[pick({ "velocity", "angularVelocity", "centerOfMass" })] = vector() end,
    function(it) it.body.continuous = true end,
    function(it) it.body:ApplyImpulse(vector(), vector()) end,
    function(it) it.body:ApplyForce(vector(), vector()) end,
    function(it) it.body:Teleport(vector(), rotation()) end,
    function(it) it.body:AddJoint(pick(JOINTS), pick(entities), { pivot = vector(), stiffness = amount(), breakForce = amount() }) end,
    function(it) pick(it.body.joints):DriveTo(amount(), amount(), amount()) end,
    function() physics.gravity = vector() end,
    function() physics:Raycast(vector(), vector(), amount()) end,
    function() physics:BoxCast(vector(), vector(), vector(), amount()) end,
    function() physics:OverlapCapsule(vector(), amount(), amount()) end,
}

function Chaos:OnUpdate()
    local options = { position = vector(), rotation = rotation(), motion = pick(MOTIONS) }
    options.scale = if math.random() < 0.3 then vector() else nil
    table.insert(entities, level:SpawnPrimitive(pick({ "box", "box", "sphere", "capsule", "cylinder" }), options))
    if #entities > 20 then
        local oldest = table.remove(entities, 1)
        pcall(oldest.Destroy, oldest)
    end
    for _ = 1, 12 do
        pcall(pick(ACTIONS), pick(entities))
    end
end

return Chaos
