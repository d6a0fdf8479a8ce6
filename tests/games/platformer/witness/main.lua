local Main = {}

local said = {}

local function say(line: string)
    if not said[line] then
        said[line] = true
        print(line)
    end
end

function Main:OnUpdate()
    say(level.name)
    local parasol = level:ByName("Parasol")
    if parasol and parasol.visible then
        say("gliding")
    end
    if gui:Find("Resume") then
        say("paused")
    end
    if level.name == "Ending" then
        say(gui:Find("Coins").text)
    end
end

return Main
