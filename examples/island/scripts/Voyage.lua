-- Times a lap from the first buoy to the last, and shows the HUD.
local Voyage = {}

---@exposed(type = "entity")
Voyage.boat = nil

local KNOTS = 1.944
local HELP = "WASD steers  ·  Drag to look  ·  Hold T to hurry the day"

local function label(name, horizontal, vertical, fontSize)
    return {
        type = "TextBlock",
        name = name,
        fontSize = fontSize,
        padding = 24,
        outlineWidth = 2,
        outlineColor = "#0b1c2c99",
        horizontalAlignment = horizontal,
        verticalAlignment = vertical,
    }
end

function Voyage:OnStart()
    self.lit, self.buoys = 0, #level:ByTag("Buoy")
    events:On("buoy lit", "Count")
    self:OnLoad()
end

-- A save holds no screens.
function Voyage:OnLoad()
    self.hud = gui:Show({
        label("Buoys", "left", "top", 26),
        label("Clock", "right", "top", 26),
        label("Speed", "right", "bottom", 26),
        label("Hint", "left", "bottom", 20),
    })
end

function Voyage:Count()
    self.lit += 1
    if self.lit == 1 then
        self.start = time.elapsed
    end
    if self.lit == self.buoys then
        local lap = time.elapsed - self.start
        local best = math.min(lap, store:Get("best", lap))
        store:Set("best", best)
        self.result = string.format("Round the island in %.1f s. Your best is %.1f s.", lap, best)
        self:After(8, "NewLap")
    end
end

function Voyage:NewLap()
    self.lit, self.result = 0, nil
    events:Emit("new lap")
end

function Voyage:OnLateUpdate()
    local boat, hour = self.boat:GetBehavior("Boat"), game.state.hour
    self.hud:Find("Buoys").text = `Buoys {self.lit} / {self.buoys}`
    self.hud:Find("Clock").text = string.format("%02d:%d0", hour // 1, hour % 1 * 6 // 1)
    self.hud:Find("Speed").text = string.format("%.0f knots", math.abs(boat.speed) * KNOTS)
    self.hud:Find("Hint").text = if boat.aground then "Aground! Hold S to push off" else self.result or HELP
end

return Voyage
