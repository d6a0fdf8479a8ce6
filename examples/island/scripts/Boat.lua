-- An engine and a rudder. BUOYANCY does the floating, and the terrain's collider the running aground.
local Boat = {}

---@exposed(min = 1, max = 20, label = "Metres a second")
Boat.topSpeed = 10

---@exposed(min = 0, max = 20)
Boat.rudder = 4.5

-- Emitters of foam.
---@exposed(type = "list", of = "entity")
Boat.wakes = {}

Boat.speed = 0
Boat.aground = false

local BOW = vec3(0, -0.6, -1.8)
-- Enough to beat the sand's friction, in metres a second squared.
local PUSH_OFF = 7

function Boat:OnStart()
    self.move = self.input:FindAction("Move")
end

function Boat:OnFixedUpdate()
    local boat, body = self.entity, self.entity.body
    local stick = self.move:ReadVector2()
    local ahead = boat.forward:WithY(0):Normalized()
    local afloat = boat.buoyancy.submerged > 0
    local bow = boat:LocalToWorld(BOW)
    self.speed = body.velocity:Dot(ahead)
    self.aground = (level.terrain:GetHeight(bow.x, bow.z) or -math.huge) > bow.y

    if self.aground and stick.y < 0 then
        body:ApplyForce(ahead * stick.y * body.mass * PUSH_OFF)
    elseif afloat and not self.aground then
        -- At top speed, the water's drag is as strong as the engine.
        local thrust = body.mass * boat.buoyancy.forwardDrag * self.topSpeed
        body:ApplyForce(ahead * thrust * math.max(stick.y, -0.5))
    end

    if afloat then
        -- It turns, leans into the turn, and lifts its bow at speed.
        local pace = self.speed / self.topSpeed
        local twist = vec3.down * stick.x * self.rudder + ahead * stick.x * pace + boat.right * pace * 2
        body:ApplyTorque(twist * body.mass)
    end

    for _, wake in self.wakes do
        wake:GetParticles().rate = if afloat then math.max(self.speed - 1, 0) * 30 else 0
    end
end

return Boat
