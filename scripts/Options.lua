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
end

function Options:OnUpdate()
    if input.lastPressed ~= self.key and input.lastPressed ~= self.padButton then
        return
    end
    -- Another menu keeps the keys to itself.
    if gui.modal then
        options.Close()
    else
        options.Open()
    end
end

function Options:OnMessage(message: string)
    if message == "open" then
        options.Open()
    elseif message == "close" then
        options.Close()
    end
end

return Options
