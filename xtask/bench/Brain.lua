-- Follows a rising goal up a ladder, weighing every rung in every frame. Mostly arithmetic, so
-- this measures the code that Luau generates.
local Brain = {}

---@exposed(label = "Metres a second")
Brain.speed = 1

local RUNGS = 64
local SPACING = 0.125
local EFFORT = 0.001

local function cheapestRung(goal)
    local cheapest, lowestCost = 0, math.huge
    for rung = 0, RUNGS - 1 do
        local gap = rung * SPACING - goal
        local cost = rung * EFFORT + math.sqrt(1 + gap * gap)
        if cost < lowestCost then
            cheapest = rung
            lowestCost = cost
        end
    end
    return cheapest
end

function Brain:OnStart()
    self.climbed = 0
    self.origin = self.entity.position
end

function Brain:OnUpdate(dt)
    self.climbed += self.speed * dt
    local rung = cheapestRung(self.climbed % (RUNGS * SPACING))
    self.entity.position = vec3(0, rung * SPACING, 0) + self.origin
end

return Brain
