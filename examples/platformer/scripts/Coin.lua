-- Spins until the hero touches it.
local effects = require("lib/effects")
local progress = require("lib/progress")

local Coin = {}

---@exposed(type = "int", min = 1)
Coin.worth = 1

local SPIN = math.rad(150) -- each second

function Coin:OnStart()
    -- Neighbours are a little out of step, so that a row of them ripples.
    self.entity:Rotate(vec3.up, self.entity.position.z * 0.5)
end

function Coin:OnUpdate(dt: number)
    self.entity:Rotate(vec3.up, SPIN * dt)
end

function Coin:OnTriggerEnter(other: Entity)
    if other.tag == "Player" then
        progress.Add("coins", self.worth)
        effects.Sound("coin", 0.45)
        effects.Sparkle(self.entity.worldPosition, color(3, 2, 0.3), 12)
        events:Emit("coin")
        self.entity:Destroy()
    end
end

return Coin
