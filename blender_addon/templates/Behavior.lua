local Behavior = {}

---Degrees a second.
---@exposed(min = -360, max = 360)
Behavior.speed = 45.0

function Behavior:OnStart()
    print(`{self.entity.name} has started`)
end

function Behavior:OnUpdate(dt: number)
    self.entity:Rotate(vec3.up, math.rad(self.speed) * dt)
end

return Behavior
