-- Makes copies of a template where it stands, by the clock and on the message "spawn".
local Spawner = {}

-- If empty, it makes balls.
---@exposed(type = "entity", spawnTemplate = true, label = "Template")
Spawner.template = nil

-- Seconds between copies. With 0, only messages make them.
---@exposed(min = 0, label = "Interval")
Spawner.interval = 2

-- Beyond this many copies, the oldest is destroyed.
---@exposed(type = "int", min = 1, label = "Limit")
Spawner.limit = 10

-- What a dynamic copy starts with, in metres a second along the spawner's own axes.
---@exposed(label = "Velocity")
Spawner.velocity = vec3(0, 0, 0)

function Spawner:OnStart()
    self.copies = {}
    if self.interval > 0 then
        self:Every(self.interval, "Spawn")
    end
end

function Spawner:OnMessage(message: string)
    if message == "spawn" then
        self:Spawn()
    end
end

function Spawner:Spawn(): Entity
    -- Copies that something else destroyed no longer count.
    for index = #self.copies, 1, -1 do
        if not self.copies[index].valid then
            table.remove(self.copies, index)
        end
    end
    if #self.copies >= self.limit then
        table.remove(self.copies, 1):Destroy()
    end

    local position, rotation = self.entity.preciseWorldPosition, self.entity.worldRotation
    local copy = if self.template
        then level:Spawn(self.template, { position = position, rotation = rotation, parent = false })
        else level:SpawnPrimitive("sphere", { name = "Ball", position = position, motion = "dynamic" })
    if copy.body and copy.body.motion == "dynamic" then
        copy.body.velocity = rotation * self.velocity
    end
    table.insert(self.copies, copy)
    return copy
end

return Spawner
