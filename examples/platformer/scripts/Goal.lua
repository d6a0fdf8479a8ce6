-- The star that ends a level.
local effects = require("lib/effects")

local Goal = {}

---@exposed
Goal.nextLevel = "Ending"

Goal.isReached = false

local PARTY = 3 -- seconds

function Goal:OnTriggerEnter(other: Entity)
    if other.tag ~= "Player" or self.isReached then
        return
    end
    self.isReached = true
    effects.Sound("star")
    effects.Confetti(self.entity.position, 250)
    other:SendMessage("won")
    events:Emit("won")
    self:Tween(self.entity, "position", self.entity.position + vec3.up * 1.6, 0.6, { ease = "outBack" })
    self:After(PARTY, "Leave")
end

function Goal:Leave()
    level:Load(self.nextLevel)
end

return Goal
