local Tests = {}

local function control(name: string): Control
    return assert(gui:Find(`options.{name}`), name)
end

local function lengthen()
    test:Click(control("mods"))
    control("mod.rope.length").focused = true
    test:Tap("arrowright")
    test:Equal(settings:Get("length"), 13)
end

function Tests:TestTheGamesScreenChangesAModsSettingAndKey()
    test:Load()
    level:SpawnEmpty():AddComponent("SCRIPT", { script = "Options" })
    test:Tap("escape")
    lengthen()
    test:Click(control("reset"))
    test:Equal(settings:Get("length"), 12)

    test:Click(control("controls"))
    control("binding.@rope.Throw.1.whole").focused = true
    test:Tap("enter")
    test:Tap("t")
    test:Equal(self.input:FindAction("Throw").bindings, { "t" })
end

function Tests:TestAModThatOpensItSeesOnlyItsOwnSettings()
    test:Load()
    require("standard/options").Open()
    test:Equal(gui:Find("options.setting.subtitles"), nil)
    lengthen()
end

return Tests
