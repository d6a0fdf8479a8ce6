-- Glass that glows after dusk.
local NightLight = {}

---@exposed(min = 0)
NightLight.glow = 4

-- The watts of a lamp inside it.
---@exposed(min = 0)
NightLight.energy = 0

local FLAME = color(1, 0.55, 0.2)

function NightLight:OnStart()
    if self.energy > 0 then
        self.lamp = self.entity:AddLight("point")
        self.lamp.color, self.lamp.radius = FLAME, 0.4
    end
end

function NightLight:OnLateUpdate()
    local lit = math.min((game.state.night or 0) * 4, 1)
    if lit ~= self.lit then
        self.lit = lit
        self.entity.material.emission = FLAME * (self.glow * lit)
        if self.lamp then
            self.lamp.energy = self.energy * lit
        end
    end
end

return NightLight
