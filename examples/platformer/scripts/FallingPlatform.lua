-- Shakes when it is stood on, falls, and comes back.
local effects = require("lib/effects")

local FallingPlatform = {}

-- What shakes. The collider keeps still, so that the hero is not thrown about.
---@exposed(type = "entity")
FallingPlatform.model = nil

-- Seconds that it holds.
---@exposed(min = 0)
FallingPlatform.delay = 0.7

-- Seconds from its fall until it is back.
---@exposed(min = 0.5)
FallingPlatform.returnTime = 2.5

FallingPlatform.state = "resting"

local SHAKE = 0.05 -- metres
local GRAVITY = 14

function FallingPlatform:OnStart()
    self.home = self.entity.position
end

function FallingPlatform:OnCollisionStay(other: Entity)
    if self.state == "resting" and other.character and other.character.ground == self.entity then
        self.state = "shaking"
        effects.Sound("crumble", 0.6)
        -- A timer that names its method is kept in a save. One that holds a function is not.
        self:After(self.delay, "Drop")
    end
end

function FallingPlatform:OnFixedUpdate(dt: number)
    if self.state == "shaking" then
        self.model.position = vec3(math.sin(time.elapsed * 70), 0, math.cos(time.elapsed * 55)) * SHAKE
    elseif self.state == "falling" then
        self.entity.body.velocity += vec3.down * GRAVITY * dt
    end
end

function FallingPlatform:Drop()
    self.state = "falling"
    effects.Dust(self.entity.position, 14)
    self:After(self.returnTime, "Return")
end

function FallingPlatform:Return()
    self.state = "resting"
    self.entity.body.velocity = vec3.zero
    self.entity.body:Teleport(self.home)
    self.model.position, self.model.scale = vec3.zero, vec3.one * 0.1
    self:Tween(self.model, "scale", vec3.one, 0.4, { ease = "outBack" })
end

return FallingPlatform
