-- Shows the hearts, the coins and the clock.
local progress = require("lib/progress")
local widgets = require("lib/widgets")

local Hud = {}

---@exposed(type = "entity")
Hud.hero = nil

function Hud:OnStart()
    self:Show()
    events:On("coin", "Bump")
end

-- A save has no screens in it.
function Hud:OnLoad()
    self:Show()
end

function Hud:Show()
    local hearts = {}
    for index = 1, self.hero:GetBehavior("Health").maxHearts do
        hearts[index] = widgets.Icon("heart", 50)
    end
    local coins = { widgets.Icon("coin", 46, { name = "Coin" }), widgets.Text("", 36, { name = "Coins" }) }
    self.screen = gui:Show({
        widgets.Column({
            widgets.Row(hearts, { name = "Hearts", horizontalAlignment = "left" }),
            widgets.Row(coins, { horizontalAlignment = "left" }),
        }, { spacing = 4, padding = 24, horizontalAlignment = "left", verticalAlignment = "top" }),
        widgets.Text("", 28, { name = "Clock", padding = 28, horizontalAlignment = "right", verticalAlignment = "top" }),
    })
end

function Hud:OnLateUpdate()
    local hearts = self.hero:GetBehavior("Health").hearts
    for index, icon in self.screen:Find("Hearts").children do
        icon.source = if index <= hearts then "icons/heart.png" else "icons/heart-lost.png"
    end
    self.screen:Find("Coins").text = tostring(progress.Get("coins"))
    self.screen:Find("Clock").text = progress.Clock()
end

function Hud:Bump()
    local icon = self.screen:Find("Coin")
    icon.scaleX = 0.2
    self:Tween(icon, "scaleX", 1, 0.3, { ease = "outBack" })
end

return Hud
