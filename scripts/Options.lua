-- Puts back what the player chose on the options screen, and opens that screen. It obeys the messages "open" and "close".
local options = require("standard/options")

local Options = {}

-- The key that opens it. If empty, none does.
---@exposed(label = "Key")
Options.key = "escape"

---@exposed(label = "Pad button")
Options.padButton = "pad/start"

function Options:OnStart()
    options.Restore()
    self.wasCaptured = input.cursorCaptured
end

function Options:OnLoad()
    options.Restore()
end

function Options:OnLateUpdate()
    if input.lastPressed == self.key or input.lastPressed == self.padButton then
        -- It does not open over another menu.
        if gui.modal then
            options.Close()
        else
            options.Open()
            -- The standard players let the cursor go on Escape, but here the screen frees it, and only until it closes.
            input.cursorCaptured = self.wasCaptured
        end
    end
    self.wasCaptured = input.cursorCaptured
end

function Options:OnMessage(message: string)
    if message == "open" then
        options.Open()
    elseif message == "close" then
        options.Close()
    end
end

return Options
