-- Starts with each level. Save it while the game runs, and it starts again with its variables kept.
local Main = {}

function Main:OnStart()
    print(`{settings:Get("greeting")} from {mods.current.name}!`)
end

return Main
