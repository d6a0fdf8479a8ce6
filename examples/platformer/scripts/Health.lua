-- The hero's hearts, and its way back after a fall. It obeys "hurt" and "checkpoint".
local effects = require("lib/effects")
local progress = require("lib/progress")

local Health = {}

---@exposed(type = "int", min = 1, max = 10)
Health.maxHearts = 3

-- Seconds after a hit in which nothing else hurts.
---@exposed(min = 0)
Health.graceTime = 1.5

-- Below this height the hero has fallen.
---@exposed
Health.lowest = -5

Health.graceLeft = 0

local SHOVE_SPEED = 9
local BLINK = 0.16 -- seconds

function Health:OnStart()
    self.hearts, self.home = self.maxHearts, self.entity.position
end

function Health:OnUpdate(dt: number)
    self.graceLeft = math.max(self.graceLeft - dt, 0)
    self.entity.visible = self.graceLeft % BLINK < BLINK * 0.6
    if self.entity.position.y < self.lowest then
        self:Respawn()
    end
end

function Health:OnMessage(message: string, source: Entity?)
    if message == "hurt" and source and self.graceLeft == 0 then
        self:Hurt(source.worldPosition)
    elseif message == "checkpoint" and source then
        self.hearts, self.home = self.maxHearts, source.worldPosition
    end
end

function Health:Hurt(from: Vec3)
    self.hearts -= 1
    self.graceLeft = self.graceTime
    effects.Sound("hurt")
    effects.Sparkle(self.entity.character.center, color(3, 0.2, 0.3), 16)
    if self.hearts > 0 then
        self.entity:SendMessage("shove", (self.entity.position - from):WithY(0):Normalized() * SHOVE_SPEED)
    else
        self:Respawn()
    end
end

function Health:Respawn()
    self.hearts, self.graceLeft = self.maxHearts, self.graceTime
    progress.Add("falls", 1)
    effects.Sound("fall")
    self.entity:SendMessage("place", self.home)
    events:Emit("respawned")
end

return Health
