-- The first hit starts a round, which lasts for the map's own `roundSeconds`. The best score is kept.
local Round = {}

function Round:OnStart()
    self.score, self.secondsLeft = 0, 0
    events:On("scored", "Add")
    self:OnLoad()
end

-- A save holds no screens.
function Round:OnLoad()
    self.hud = gui:Show({
        type = "StackPanel",
        horizontalAlignment = "right",
        verticalAlignment = "top",
        width = 280,
        top = 16,
        spacing = 0,
        children = {
            { type = "TextBlock", name = "Score", fontSize = 52, outlineWidth = 6, outlineColor = "#3A4270" },
            { type = "TextBlock", name = "Clock", outlineWidth = 5, outlineColor = "#3A4270" },
        },
    })
    self:Show()
end

function Round:Add(points: number)
    if self.secondsLeft == 0 then
        self.score, self.secondsLeft = 0, self.entity.blockMap.keys.roundSeconds
        self.clock = self:Every(1, "Tick")
    end
    self.score += points
    self:Show()
end

function Round:Tick()
    self.secondsLeft = math.max(self.secondsLeft - 1, 0)
    if self.secondsLeft == 0 then
        self.clock:Cancel()
        store:Set("best", math.max(self.score, store:Get("best", 0)))
    end
    self:Show()
end

function Round:Show()
    local invitation = `Hit a target to start\nBest: {store:Get("best", 0)}`
    self.hud:Find("Score").text = `{self.score}`
    self.hud:Find("Clock").text = if self.secondsLeft > 0 then `{self.secondsLeft} s` else invitation
end

return Round
