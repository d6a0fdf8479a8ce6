-- Walks after a target, around whatever is in the way. It obeys the messages "start" and "stop", and sends
-- "caught" to the target and to its own entity each time that it gets there.
local Chaser = {}

-- If empty, the nearest entity with `targetTag`.
---@exposed(type = "entity", label = "Target")
Chaser.target = nil

---@exposed(label = "Target's tag")
Chaser.targetTag = "Player"

-- Metres a second.
---@exposed(min = 0, label = "Speed")
Chaser.speed = 3

-- It stops this near to the target, in metres.
---@exposed(min = 0, label = "Stopping distance")
Chaser.stopDistance = 1.2

-- It leaves alone a target that is farther than this, in metres. With 0 there is no limit.
---@exposed(min = 0, label = "Range")
Chaser.range = 0

-- Seconds from one search for a path to the next.
---@exposed(min = 0.05, label = "Search interval")
Chaser.interval = 0.5

---@exposed(label = "Chasing")
Chaser.chasing = true

local TURN_SPEED = math.rad(540)
-- The share of its radius within which it has reached a corner.
local CORNER_REACH = 0.25

function Chaser:OnStart()
    if not self.entity.character then
        self.entity:AddComponent("CHARACTER")
    end
    self.corners, self.corner, self.waiting = {}, 1, 0
end

function Chaser:OnMessage(message: string)
    if message == "start" or message == "stop" then
        self.chasing, self.waiting = message == "start", 0
    end
end

function Chaser:OnDisable()
    if self.entity.character then
        self.entity.character:Move(vec3.zero)
    end
end

function Chaser:OnDestroy()
    self:OnDisable()
end

function Chaser:DistanceTo(other: Entity): number
    return precise.Distance(self.entity.preciseWorldPosition, other.preciseWorldPosition)
end

function Chaser:FindQuarry(): Entity?
    local quarry: Entity? = nil
    local least = if self.range > 0 then self.range else math.huge
    for _, other in (if self.target then { self.target } else level:ByTag(self.targetTag)) do
        if other.valid and other ~= self.entity and other.activeInHierarchy and self:DistanceTo(other) < least then
            quarry, least = other, self:DistanceTo(other)
        end
    end
    return quarry
end

function Chaser:Plan()
    local character = self.entity.character
    self.quarry = self:FindQuarry()
    local route = self.quarry
        and nav:FindRoute(character.preciseCenter, self.quarry.preciseWorldPosition, {
            radius = character.radius,
            height = character.height,
            stepHeight = character.stepHeight,
            maxSlope = character.maxSlope,
        })
    self.corners, self.corner = if route then route.precisePoints else {}, 2
    self.isCutOff = not route or route.partial
end

-- Being near is not enough: there may be a wall between them.
function Chaser:HasArrived(): boolean
    local quarry, character = self.quarry, self.entity.character
    if not (quarry and quarry.valid) or self.isCutOff or self.corner < #self.corners then
        return false
    end
    local offset = precise.Offset(character.preciseCenter, quarry.preciseWorldPosition)
    return offset:WithY(0):Length() <= self.stopDistance and math.abs(offset.y) <= character.height
end

-- The level velocity towards the next corner.
function Chaser:Steer(dt: number): Vec3
    local character = self.entity.character
    for index = self.corner, #self.corners do
        local way = precise.Offset(character.preciseCenter, self.corners[index]):WithY(0)
        if way:Length() > character.radius * CORNER_REACH then
            return way:Normalized() * math.min(self.speed, way:Length() / dt)
        end
        self.corner = index + 1
    end
    return vec3.zero
end

function Chaser:OnFixedUpdate(dt: number)
    local entity = self.entity
    self.waiting -= dt
    if self.chasing and self.waiting <= 0 then
        self.waiting = self.interval
        self:Plan()
    end

    local hadArrived = self.hasArrived
    self.hasArrived = self.chasing and self:HasArrived()
    local velocity = if self.chasing and not self.hasArrived then self:Steer(dt) else vec3.zero
    entity.character:Move(velocity)
    if velocity ~= vec3.zero then
        entity.worldRotation = entity.worldRotation:RotateTowards(quat.LookRotation(velocity), TURN_SPEED * dt)
    elseif self.hasArrived and not hadArrived then
        self.quarry:SendMessage("caught")
        if entity.valid then
            entity:SendMessage("caught")
        end
    end
end

return Chaser
