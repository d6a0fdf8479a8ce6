local options = require("standard/options")
local stage = require("stage")

local Tests = {}

local function control(name: string): Control
    return assert(gui:Find(`options.{name}`), name)
end

-- Brings it into view, and then presses each key.
local function work(name: string, ...: string)
    control(name).focused = true
    for _, key in { ... } do
        test:Tap(key)
        test:Step()
    end
end

local function click(name: string)
    work(name)
    test:Click(control(name))
end

local function addBehavior(vars: { [string]: any }?): Entity
    local entity = level:SpawnEmpty()
    entity:AddComponent("SCRIPT", { script = "Options", vars = vars })
    return entity
end

local function open(page: string)
    test:Load()
    options.Open()
    click(page)
end

local function action(name: string): InputAction
    return input:FindMap("Player"):FindAction(name)
end

function Tests:TestKeysButtonsAndMessagesOpenAndCloseIt()
    local entity = addBehavior()
    for _, keys in { { "escape", "escape" }, { "pad/start", "pad/start" }, { "pad/start", "pad/b" } } do
        for index, key in keys do
            test:Tap(key)
            test:Step()
            test:Equal(gui.modal ~= nil, index == 1, key)
        end
    end
    entity:SendMessage("open")
    local root = gui.modal
    entity:SendMessage("open")
    test:True(root and root == gui.modal)
    entity:SendMessage("close")
    test:Equal(gui.modal, nil)
end

function Tests:TestItsKeyCanBeChangedAndLeavesOtherMenusAlone()
    addBehavior({ key = "o" })
    test:Tap("escape")
    test:Equal(gui.modal, nil)
    local menu = gui:Show({ type = "Button", text = "Play" }, { modal = true })
    test:Tap("o")
    test:Equal(gui.modal, menu)
    menu:Close()
    test:Step()
    test:Tap("o")
    test:True(control("back"))
end

function Tests:TestItHoldsTheGameUntilBackIsClicked()
    local hero = stage.FloorWithPlayer()
    test:Step(10)
    options.Open()
    stage.Hold("w", 30)
    test:Near(hero.position.z, 0)
    click("back")
    stage.Hold("w", 30)
    test:Near(hero.position.z, -2, 0.1)
end

function Tests:TestTheMouseWorksTheScreenAndThenThePlayerAgain()
    local hero = stage.FloorWithPlayer()
    addBehavior()
    for _, yaw in { 0, -15 } do
        test:Step()
        test:Tap("escape")
        test:MoveMouse(vec2(100, 0))
        test:Step()
        test:Near(stage.Yaw(hero), yaw, 0.01)
    end
end

function Tests:TestAPadAloneTurnsTheMusicDown()
    open("general")
    work("general", "pad/down", "pad/down", "pad/down", "pad/left", "pad/left")
    test:Near({ audio:GetVolume("master"), audio:GetVolume("music") }, { 1, 0.9 })
    test:Equal(control("bus.music.value").text, "90%")
    test:Near(store:Get("options.volumes"), { music = 0.9 })
end

function Tests:TestEveryBusIsShownAndResetGivesTheGamesOwnVolume()
    audio:SetVolume("voices", 0.8)
    open("general")
    click("bus.voices")
    test:Near(audio:GetVolume("voices"), 0.5)
    click("reset")
    test:Near({ audio:GetVolume("voices"), control("bus.voices").value }, { 0.8, 80 })
    test:Equal(store:Keys(), {})
end

function Tests:TestTheLanguageChangesItsOwnWords()
    open("general")
    work("language.next", "enter")
    test:Equal({ gui.language, store:Get("options.language") }, { "de", "de" })
    test:Equal({ control("language").text, control("back").text, control("reset").text }, { "Deutsch", "Zurück", "Reset" })
    test:Equal(control("setting.difficulty").text, "Mittel")
    test:True(control("language.next").focused)
    click("controls")
    test:Equal(control("binding.Player.Jump.1.whole").text, "Leertaste")
end

function Tests:TestEachTypeOfSettingIsChangedAndReset()
    local function values()
        local list = {}
        for index, name in { "subtitles", "difficulty", "sight", "lives", "nickname", "tint" } do
            list[index] = settings:Get(name)
        end
        return list
    end
    open("general")
    click("setting.subtitles")
    work("setting.difficulty.next", "enter", "enter")
    work("setting.sight", "arrowright", "arrowright")
    work("setting.lives.previous", "pad/a", "pad/a", "pad/a")
    work("setting.nickname")
    test:Type("e")
    test:Step()
    work("setting.tint.blue", "arrowright")
    test:Near(values(), { false, "easy", 62, 1, "Anne", color.FromHex("#ff0005") })
    click("reset")
    test:Near(values(), { true, "normal", 60, 3, "Ann", color.red })
end

function Tests:TestATypedNumberIsKeptOnlyIfItIsOne()
    open("general")
    work("setting.lives")
    for _, text in { "0", "x" } do
        test:Type(text)
        test:Step()
    end
    test:Tap("tab")
    test:Equal({ settings:Get("lives"), control("setting.lives").text }, { 30, "30" })
end

function Tests:TestAKeyIsReboundAndReset()
    open("controls")
    click("binding.Player.Jump.1.whole")
    test:Tap("j")
    test:Equal(action("Jump").bindings, { "j", "pad/a" })
    test:Equal(control("binding.Player.Jump.1.whole").text, "J")
    test:Equal(store:Get("options.bindings"), { ["Player.Jump"] = { "j", "pad/a" } })
    click("reset")
    test:Equal(action("Jump").bindings, { "space", "pad/a" })
    test:Equal(store:Keys(), {})
end

function Tests:TestOnePartOfACompositeIsRebound()
    open("controls")
    work("binding.Player.Move.1.left", "enter", "q")
    test:Equal(control("binding.Player.Move.3.whole").isEnabled, false, "a stick")
    options.Close()
    stage.Hold("q", 1)
    test:Equal(action("Move"):ReadVector2(), vec2(-1, 0))
    stage.Hold("w", 1)
    test:Equal(action("Move"):ReadVector2(), vec2(0, 1))
end

function Tests:TestAnUnboundActionTakesAButton()
    open("controls")
    work("binding.@Standard behaviors.Whistle.1.whole", "pad/a", "pad/b")
    test:Equal(self.input:FindAction("Whistle").bindings, { "pad/b" })
    test:True(gui.modal)
end

function Tests:TestEscapeOrClosingKeepsTheOldKey()
    open("controls")
    work("binding.Player.Jump.1.whole", "enter", "escape")
    test:Equal(control("binding.Player.Jump.1.whole").text, "Space")
    test:Tap("enter")
    options.Close()
    test:Tap("j")
    test:Equal({ input.lastPressed, action("Jump").bindings }, { "j", { "space", "pad/a" } })
end

function Tests:TestAKeyThatIsUsedTwiceStandsOut()
    local function colorOf(name: string)
        return control(`binding.Player.{name}.1.whole`).color
    end
    open("controls")
    work("binding.Player.Jump.1.whole", "enter", "e")
    test:Equal(colorOf("Jump"), colorOf("Interact"))
    test:True(colorOf("Jump") ~= colorOf("Sprint"))
end

function Tests:TestTheKeysScrollIt()
    open("controls")
    local page, last = control("page"), control("binding.Player.Crouch.1.whole")
    local bottom = page.position.y + page.size.y
    test:True(last.position.y > bottom)
    for _ = 1, 20 do
        if last.focused or control("binding.Player.Crouch.2.whole").focused then
            break
        end
        test:Tap("arrowdown")
        test:Step()
    end
    test:True(last.position.y + last.size.y <= bottom)
end

function Tests:TestChoicesOfAnEarlierRunComeBackInEachLevel()
    store:Set("options.volumes", { music = 0.25 })
    store:Set("options.language", "de")
    store:Set("options.bindings", { ["Player.Jump"] = { "j" }, ["Car.Steer"] = { { "l", "k" } }, ["Gone.Fly"] = { "f" } })
    test:Load()
    addBehavior()
    test:Equal({ audio:GetVolume("music"), gui.language, action("Jump").bindings }, { 0.25, "de", { "j" } })
    test:Load("levels/Car")
    test:Equal(self.input:FindAction("Steer").bindings, { { "l", "k" } })
end

function Tests:TestALanguageThatIsGoneIsPassedOver()
    store:Set("options.language", "fr")
    addBehavior()
    test:Equal(gui.language, "en")
end

function Tests:TestRebindingAndResettingKeepAnotherBindingsScale()
    test:Load("levels/Car")
    for _, change in { { "binding.Car.Steer.1.positive", "enter", "l" }, { "reset", "enter" } } do
        options.Open()
        click("controls")
        work(table.unpack(change))
        options.Close()
        stage.Hold("z", 1)
        test:Near(self.input:FindAction("Steer"):ReadValue(), -0.5)
    end
end

function Tests:TestTheMissingPartOfACompositeCanBeBound()
    test:Load("levels/Car")
    options.Open()
    click("controls")
    work("binding.Car.Pedal.1.positive", "enter", "i")
    work("binding.Car.Pedal.1.negative", "enter", "k")
    test:Equal(self.input:FindAction("Pedal").bindings, { { "i", "k" } })
end

return Tests
