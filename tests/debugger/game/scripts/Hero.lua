--!optimize 2
local tools = require("tools")
local Hero = { health = 10 }
local bonus = 5

local function double(number)
    local doubled = number * 2
    return doubled
end

function Hero:OnStart()
    local bag = { "rope", gold = 3 }
    bag.itself = bag
    local power = double(bag.gold)
    power = tools.Add(power, bonus)
    level:ByName("Bell"):SendMessage("ring", power)
    print("power", power)
    self:Wait(0.1)
    self.hasWaited = true
    coroutine.wrap(function(depth)
        self.depth = depth
    end)(7)
end

function Hero:OnUpdate(dt)
    -- Counts the frames.
    self.frames = (self.frames or 0) + 1
    for turn = 1, 3 do
        self.turn = turn
    end
    while self.spins do
        bonus += 1
    end
    if self.fails then
        local nothing = self.missing
        nothing.field = 1
    end
end

function Hero:OnMessage(message)
    self.heard = message
end

return Hero
