-- Runs a level that is played: its music, its clock, the pause menu and saving.
local effects = require("lib/effects")
local options = require("standard/options")
local progress = require("lib/progress")
local widgets = require("lib/widgets")

local Stage = {}

---@exposed
Stage.title = "Untitled"

---@exposed
Stage.music = "sounds/day.ogg"

Stage.isWon = false

function Stage:OnStart()
    self:Enter()
    self:Announce(self.title)
    events:On("checkpoint", "Save")
    events:On("won", "Win")
    self:Save()
end

function Stage:OnLoad()
    self:Enter()
end

function Stage:Enter()
    options.Restore()
    input.cursorCaptured = true
    effects.Music(self.music)
    widgets.FadeIn(self)
end

function Stage:OnUpdate(dt: number)
    if self.isWon then
        return
    end
    progress.Add("seconds", dt)
    if not self.input:FindAction("Pause"):WasPressedThisFrame() then
        return
    elseif gui.modal then
        gui.modal:Close()
    else
        self:Pause()
    end
end

function Stage:Pause()
    local menu = widgets.Column({
        widgets.Text("Paused", 64),
        widgets.Button("Resume", "Resume"),
        widgets.Button("Save", "Save"),
        widgets.Button("Options", options.Open),
        widgets.Button("Back to title", "Leave"),
    })
    -- The game's `[actions]` go on working, so that the button that opened it closes it too.
    local maps = { input:FindMap("@Moonhop") }
    gui:Show({ type = "Container", background = "#140e3090", children = { menu } }, { modal = true, maps = maps })
end

function Stage:Resume(button: Control)
    button:Close()
end

function Stage:Leave()
    level:Load("Title")
end

function Stage:Save()
    level:Save(progress.SLOT, { onDone = "Saved" })
end

function Stage:Saved(succeeded: boolean, reason: string?)
    local text = if succeeded then "Saved" else `Not saved: {reason}`
    widgets.Flash(self, widgets.Text(text, 26, { name = "Notice", padding = 28, verticalAlignment = "bottom" }), 3)
end

function Stage:Win()
    self.isWon = true
    self.input:Disable()
    self:Announce("You found a star!")
end

function Stage:Announce(text: string)
    widgets.Flash(self, widgets.Text(text, 60, { verticalAlignment = "top", top = 70 }), 2.5)
end

return Stage
