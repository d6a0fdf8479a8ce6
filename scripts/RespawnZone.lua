-- Sends characters and dynamic bodies that enter it back to where they began, with the message "respawn".
-- Those that were spawned later have no such place, and are destroyed.
local equip = require("standard/equip")

local RespawnZone = {}

-- If set, characters go here instead.
---@exposed(type = "entity", label = "Spawn point")
RespawnZone.spawnPoint = nil

local function canFall(entity: Entity?): boolean
    return entity ~= nil and entity.body ~= nil and (entity.character ~= nil or entity.body.motion == "dynamic")
end

local function poseOf(entity: Entity)
    return { position = entity.preciseWorldPosition, rotation = entity.worldRotation }
end

function RespawnZone:OnStart()
    equip.Trigger(self.entity)
end

-- By now the players' own OnStart has made them characters.
function RespawnZone:OnPostReady()
    self.homes = {}
    for _, entity in level.entities do
        if canFall(entity) then
            self.homes[entity] = poseOf(entity)
        end
    end
end

function RespawnZone:OnTriggerEnter(other: Entity)
    if not canFall(other) then
        return
    end
    -- A wheel that falls in takes its whole car along.
    while canFall(other.parent) do
        other = other.parent
    end

    local home = if other.character and self.spawnPoint then poseOf(self.spawnPoint) else self.homes[other]
    if home then
        self:Place(other, home)
        other:SendMessage("respawn")
    else
        other:Destroy()
    end
end

function RespawnZone:Place(entity: Entity, pose)
    entity.body:Teleport(pose.position, pose.rotation)
    if entity.character then
        entity.character:Jump(0)
        return
    end
    entity.body.velocity, entity.body.angularVelocity = vec3.zero, vec3.zero
    for _, child in entity.children do
        if self.homes[child] then
            self:Place(child, self.homes[child])
        end
    end
end

return RespawnZone
