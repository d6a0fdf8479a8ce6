-- The lighthouse's beams, which turn, and show in the dark.
local Beams = {}

---@exposed(min = 1, label = "Seconds for a turn")
Beams.period = 12

function Beams:OnStart()
    self.entity.material.emission = color(1, 0.75, 0.4)
end

function Beams:OnLateUpdate(dt)
    local night = game.state.night or 0
    self.entity.visible = night > 0
    self.entity.material.color = color(0, 0, 0, 0.003 * night)
    self.entity:Rotate(vec3.up, 2 * math.pi * dt / self.period)
end

return Beams
