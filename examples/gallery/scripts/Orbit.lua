-- Carries its entity round another, at the distance and height where it starts, and keeps it facing that one.
local Orbit = {}

---@exposed(type = "entity")
Orbit.focus = nil

---@exposed(min = 5, max = 600, label = "Seconds per turn")
Orbit.period = 90.0

function Orbit:OnUpdate(dt: number)
    if not self.focus then
        return
    end

    local center = self.focus.position
    local offset = self.entity.position - center
    local angle = dt / self.period * 2 * math.pi
    local sine, cosine = math.sin(angle), math.cos(angle)
    local turned = vec3(offset.x * cosine + offset.z * sine, offset.y, offset.z * cosine - offset.x * sine)
    self.entity.position = center + turned
    self.entity:LookAt(center)
end

return Orbit
