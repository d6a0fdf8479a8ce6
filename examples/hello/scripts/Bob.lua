-- Floats its entity to and fro. Every entity with this script has its own copy of the variables.
local Bob = {}

---@exposed(label = "Furthest offset")
Bob.sway = vec3(0, 0.2, 0)

---@exposed(min = 0.1, max = 60, label = "Seconds per cycle")
Bob.period = 4.0

function Bob:OnStart()
    self.home = self.entity.position
end

function Bob:OnUpdate(dt)
    local wave = math.sin(time.elapsed / self.period * 2 * math.pi)
    self.entity.position = self.home + self.sway * wave
end

return Bob
