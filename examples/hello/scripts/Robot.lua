-- Walks from crystal to crystal for ever, and asks each to be collected.
local Robot = {}

-- The level fills this list in; by OnStart it holds entities.
---@exposed(type = "list", of = "entity", label = "Crystals, in walking order")
Robot.crystals = {}

---@exposed(min = 0, max = 10, label = "Metres per second")
Robot.speed = 1.2

---@exposed(min = 0.1, max = 3, label = "Collects from this far")
Robot.reach = 0.6

local TURN_SPEED = 4 -- radians per second

function Robot:OnStart()
    self.stop = 1
end

function Robot:OnUpdate(dt)
    local crystal = self.crystals[self.stop]
    if not crystal then
        return
    end

    -- Crystals hover, so aim at the ground below this one.
    local here = self.entity.position
    local goal = crystal.worldPosition:WithY(here.y)

    if here:Distance(goal) <= self.reach then
        -- Crystal.rhai answers this. A sender need not know the receiver's language.
        crystal:SendMessage("collect")
        self.stop = self.stop % #self.crystals + 1
        return
    end

    local heading = quat.LookRotation((goal - here):Normalized())
    self.entity.rotation = self.entity.rotation:RotateTowards(heading, TURN_SPEED * dt)
    self.entity.position = vec3.MoveTowards(here, goal, self.speed * dt)
end

return Robot
