-- Throws up whoever lands on it.
local effects = require("lib/effects")

local Spring = {}

---@exposed(type = "entity")
Spring.model = nil

-- In metres.
---@exposed(min = 0)
Spring.height = 5.8

function Spring:OnCollisionStay(other: Entity)
    if other.character and other.character.ground == self.entity then
        other:SendMessage("launch", self.height)
        effects.Sound("spring", 0.6)
        self.model.scale = vec3(1.3, 0.6, 1.3)
        self:Tween(self.model, "scale", vec3.one, 0.8, { ease = "outElastic" })
    end
end

return Spring
