-- Slides or swings open for whoever comes near. It obeys the messages "open", "close" and "toggle".
local equip = require("standard/equip")

local Door = {}

-- How far it slides, in metres along its own axes.
---@exposed(label = "Slide")
Door.slide = vec3(0, 2, 0)

-- How far it turns, in degrees counter-clockwise about its own Y. Put its origin at the hinge.
---@exposed(min = -180, max = 180, label = "Swing")
Door.swing = 0

---@exposed(min = 0.01, label = "Seconds to open")
Door.seconds = 0.6

-- It opens while an entity with `openerTag` is this near. With 0, only messages open it.
---@exposed(min = 0, label = "Range")
Door.range = 2.5

---@exposed(label = "Opener's tag")
Door.openerTag = "Player"

-- Holds it open, whoever is near.
---@exposed(label = "Open")
Door.open = false

function Door:OnStart()
    equip.Mover(self.entity)
    self.closedPosition, self.closedRotation = self.entity.precisePosition, self.entity.rotation
    self.openness = 0
end

function Door:OnMessage(message: string)
    if message == "open" or message == "close" then
        self.open = message == "open"
    elseif message == "toggle" then
        self.open = not self.open
    end
end

function Door:IsOpenerNear(): boolean
    -- Measured from the doorway, which stays put while the door moves.
    local parent = self.entity.parent
    local closed = precise.Offset(vec3.zero, self.closedPosition)
    local doorway = if parent then parent:LocalToWorld(closed) else closed
    for _, opener in level:ByTag(self.openerTag) do
        if opener.activeInHierarchy and opener.worldPosition:Distance(doorway) < self.range then
            return true
        end
    end
    return false
end

function Door:OnFixedUpdate(dt: number)
    local goal = if self.open or self:IsOpenerNear() then 1 else 0
    if self.openness == goal then
        return
    end
    self.openness = math.MoveTowards(self.openness, goal, dt / self.seconds)
    local share = ease.inOutSine(self.openness)
    self.entity.precisePosition = precise.Add(self.closedPosition, self.closedRotation * self.slide * share)
    self.entity.rotation = self.closedRotation * quat.FromAxisAngle(vec3.up, math.rad(self.swing) * share)
end

return Door
