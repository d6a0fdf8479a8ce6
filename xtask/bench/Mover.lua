-- Almost no arithmetic, so this measures what it costs to call a script and to move its entity.
local Mover = {}

---@exposed(label = "Radians a second")
Mover.speed = 1

local AXIS = vec3(0, 1, 0)

function Mover:OnStart()
    self.phase = 0
    self.origin = self.entity.position
end

function Mover:OnUpdate(dt)
    self.phase += self.speed * dt
    self.entity:Rotate(AXIS, self.speed * dt)
    self.entity.position = AXIS * math.sin(self.phase) + self.origin
end

return Mover
