-- Drifts up and down.
local Float = {}

-- In metres, each way.
---@exposed(min = 0)
Float.height = 0.1

-- In seconds.
---@exposed(min = 0.1)
Float.period = 4

function Float:OnStart()
    self.home = self.entity.position
end

function Float:OnUpdate()
    self.entity.position = self.home + vec3.up * self.height * math.sin(2 * math.pi * time.elapsed / self.period)
end

return Float
