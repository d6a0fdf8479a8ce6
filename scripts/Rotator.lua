-- Turns its entity at a steady rate.
local Rotator = {}

-- Degrees a second, counter-clockwise about the axis.
---@exposed(label = "Speed")
Rotator.speed = 45

-- In the entity's own space.
---@exposed(label = "Axis")
Rotator.axis = vec3(0, 1, 0)

function Rotator:OnUpdate(dt: number)
    self.entity:Rotate(self.axis, math.rad(self.speed) * dt)
end

return Rotator
