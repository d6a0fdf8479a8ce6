-- The title menu.
local controls = require("lib/controls")
local effects = require("lib/effects")
local options = require("standard/options")
local progress = require("lib/progress")
local widgets = require("lib/widgets")

local Title = {}

function Title:OnStart()
    options.Restore()
    effects.Music("sounds/night.ogg")
    local save = saves:Find(progress.SLOT)
    local canContinue = save ~= nil and not save.error
    local motto = if save and save.error then "The save cannot be read." else "Two stars have fallen. Hop them home!"
    local screen = gui:Show({
        widgets.Column({
            widgets.Text(motto, 24, { paddingBottom = 14 }),
            widgets.Button("New game", "NewGame"),
            widgets.Button("Continue", "Continue", { isEnabled = canContinue }),
            widgets.Button("Options", options.Open),
            widgets.Button("Quit", "Quit"),
        }, { left = -252, top = 92 }),
        widgets.Text("", 22, { name = "Controls", padding = 24, verticalAlignment = "bottom" }),
    }, { modal = true, pause = false, closable = false })
    screen:Find(if canContinue then "Continue" else "New game").focused = true
    self.hint = screen:Find("Controls")
    widgets.FadeIn(self)
end

-- The options can rebind a control, and a pad can come or go.
function Title:OnUpdate()
    self.hint.text = controls.Line()
end

-- There is one slot, and a level saves as it starts.
function Title:NewGame()
    if not saves:Find(progress.SLOT) then
        return self:Begin()
    end
    local question = widgets.Column({
        widgets.Text("Start a new game?", 58),
        widgets.Text("It replaces your saved game.", 24, { paddingBottom = 14 }),
        widgets.Button("Keep my save", "Keep"),
        widgets.Button("Start over", "Begin", { background = "#f2413d" }),
    })
    gui:Show({ type = "Container", background = "#140e30f0", children = { question } }, { modal = true, pause = false })
end

function Title:Keep(button: Control)
    button:Close()
end

function Title:Begin()
    progress.Reset()
    level:Load("Day")
end

function Title:Continue()
    saves:Load(progress.SLOT)
end

function Title:Quit()
    level:Quit()
end

return Title
