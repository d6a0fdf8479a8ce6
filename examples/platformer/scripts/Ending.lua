-- The last screen: the tallies, under fireworks.
local effects = require("lib/effects")
local progress = require("lib/progress")
local widgets = require("lib/widgets")

local Ending = {}

-- Where fireworks burst, in turn: in the open sky, clear of the rabbit and the words.
local BURSTS = { vec3(-12, 8, -20), vec3(2, 8.5, -20), vec3(14.5, 1.5, -20), vec3(-5, 8.5, -20), vec3(11, 9, -20) }

Ending.fired = 0

local function tally(label: string, value: string)
    return {
        type = "Container", width = 300, height = 44, children = {
            widgets.Text(label, 30, { horizontalAlignment = "left" }),
            widgets.Text(value, 30, { name = label, color = widgets.GOLD, horizontalAlignment = "right" }),
        },
    }
end

function Ending:OnStart()
    effects.Music("sounds/day.ogg")
    gui:Show(widgets.Column({
        widgets.Text("The stars are home!", 58),
        tally("Coins", tostring(progress.Get("coins"))),
        tally("Falls", tostring(progress.Get("falls"))),
        tally("Time", progress.Clock()),
        widgets.Text("Thank you for playing.", 24, { padding = 14 }),
        widgets.Button("Back to title", "Leave", { background = "#f2413d" }),
    }, { left = -270 }), { modal = true, pause = false, closable = false })
    widgets.FadeIn(self)
    self:Every(0.35, "Firework")
end

function Ending:Firework()
    self.fired += 1
    effects.Firework(BURSTS[self.fired % #BURSTS + 1], color.FromHsv(math.random(), 0.85, 1) * 4)
end

function Ending:Leave()
    level:Load("Title")
end

return Ending
