-- Travels from point to point and carries what rides on it. It obeys the messages "start" and "stop".
local equip = require("standard/equip")

local PathMover = {}

-- Where it goes from its starting place, in order.
---@exposed(type = "list", of = "entity", label = "Points")
PathMover.points = {}

-- With no points, it goes this far in the world.
---@exposed(label = "Offset")
PathMover.offset = vec3(0, 3, 0)

-- Metres a second.
---@exposed(min = 0, label = "Speed")
PathMover.speed = 2

-- Seconds that it waits at the start and at each point.
---@exposed(min = 0, label = "Pause")
PathMover.pause = 1

-- Goes from the last point straight to the start, rather than back the way it came.
---@exposed(label = "Loop")
PathMover.loop = false

---@exposed(label = "Moving")
PathMover.moving = true

function PathMover:OnStart()
    equip.Mover(self.entity)

    -- The places are read once, so the points may be its own children.
    local route = { self.entity.preciseWorldPosition }
    for _, point in self.points do
        if point then
            table.insert(route, point.preciseWorldPosition)
        end
    end
    if #route == 1 then
        table.insert(route, precise.Add(route[1], self.offset))
    end
    if not self.loop then
        for index = #route - 1, 2, -1 do
            table.insert(route, route[index])
        end
    end
    self.route, self.goal, self.waiting = route, 2, self.pause
end

function PathMover:OnMessage(message: string)
    if message == "start" or message == "stop" then
        self.moving = message == "start"
    end
end

function PathMover:OnFixedUpdate(dt: number)
    if not self.moving then
        return
    end
    if self.waiting > 0 then
        self.waiting -= dt
        return
    end

    local here, goal = self.entity.preciseWorldPosition, self.route[self.goal]
    local step, left = self.speed * dt, precise.Distance(here, goal)
    self.entity.preciseWorldPosition = if left <= step then goal else precise.Lerp(here, goal, step / left)
    if left <= step then
        self.goal = self.goal % #self.route + 1
        self.waiting = self.pause
    end
end

return PathMover
