-- Raises its flag, heals the hero, and becomes the place to come back to.
local effects = require("lib/effects")

local Checkpoint = {}

---@exposed(type = "entity")
Checkpoint.flag = nil

Checkpoint.isReached = false

local HOIST = vec3(0, 1.6, 0)

function Checkpoint:OnUpdate()
    self.flag.rotation = quat.FromEuler(0, math.pi + 0.3 * math.sin(time.elapsed * 3), 0)
end

function Checkpoint:OnTriggerEnter(other: Entity)
    if other.tag ~= "Player" or self.isReached then
        return
    end
    self.isReached = true
    self.flag.material.color = color.FromHex("#f2413d")
    self:Tween(self.flag, "position", self.flag.position + HOIST, 0.7, { ease = "outBack" })
    effects.Sound("checkpoint", 0.7)
    effects.Confetti(self.flag.worldPosition, 60)
    other:SendMessage("checkpoint")
    events:Emit("checkpoint")
end

return Checkpoint
