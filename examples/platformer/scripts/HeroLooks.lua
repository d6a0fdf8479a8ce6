-- The hero's clips, squash and stretch, dust and footsteps. None of it changes how the game plays.
local effects = require("lib/effects")

local HeroLooks = {}

---@exposed(type = "entity")
HeroLooks.model = nil

HeroLooks.isCheering = false

local FADE = 0.12 -- seconds
local STRIDE_SPEED = 5 -- the metres a second that the run was made for

function HeroLooks:OnUpdate()
    local character, animation = self.entity.character, self.entity.animation
    local pace = self.entity:GetBehavior("Hero").walk:Length()
    if not character.grounded then
        local isRising = character.velocity.y > 0
        if animation.clip ~= "jump" or not isRising then
            animation:CrossFade(if isRising then "jump" else "fall", FADE, { loop = not isRising })
        end
    elseif self.isCheering then
        animation:CrossFade("cheer", FADE, { loop = true })
    elseif pace > 0.5 then
        animation:CrossFade("run", FADE, { loop = true, speed = math.max(pace / STRIDE_SPEED, 0.6) })
    else
        animation:CrossFade("idle", FADE, { loop = true })
    end
end

function HeroLooks:OnMessage(message: string)
    if message == "jumped" then
        self:Stretch(1.3)
        effects.Sound("jump", 0.4)
    elseif message == "landed" then
        self:Stretch(0.7)
        effects.Sound("land", 0.5)
        effects.Dust(self.entity.position, 10)
    elseif message == "won" then
        self.isCheering = true
        self:Tween(self.entity, "rotation", quat.LookRotation(-level.activeCamera.forward:WithY(0)), 0.4)
    end
end

-- The run's pose markers, from Blender.
function HeroLooks:OnAnimationEvent(name: string)
    if name == "step" then
        effects.Sound("step", 0.15)
        effects.Dust(self.entity.position, 2)
    end
end

-- It keeps its volume, and springs back.
function HeroLooks:Stretch(height: number)
    local width = 1 / math.sqrt(height)
    self.model.scale = vec3(width, height, width)
    self:Tween(self.model, "scale", vec3.one, 0.3, { ease = "outBack" })
end

return HeroLooks
