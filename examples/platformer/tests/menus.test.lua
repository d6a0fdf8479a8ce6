local bot = require("./bot")
local places = require("./places")

local Tests = {}

function Tests:TestWithNoSaveThereIsNothingToContinue()
    test:Load()
    test:True(not gui:Find("Continue").isEnabled)
end

function Tests:TestTheMouseStartsAGame()
    test:Load()
    test:Step()
    test:Click(gui:Find("New game"))
    test:Equal(level.name, "Day")
end

function Tests:TestAPadOpensTheOptionsAndStartsAGame()
    test:Load()
    bot.Tap("pad/down")
    bot.Tap("pad/a")
    test:True(gui:Find("options.bus.music"))
    for _, button in { "pad/b", "pad/up", "pad/a" } do
        bot.Tap(button)
    end
    test:Equal(level.name, "Day")
end

function Tests:TestThePauseStopsTheClock()
    places.Start()
    for _, control in { "escape", "pad/start" } do
        bot.Tap(control)
        local seconds = game.state.seconds
        test:Step(30)
        test:Equal(game.state.seconds, seconds)
        bot.Tap(control)
        test:True(not gui.modal)
        test:True(game.state.seconds > seconds)
    end
end

function Tests:TestContinueGoesOnFromASave()
    places.Start()
    bot.Play(function()
        return (game.state.coins or 0) >= 4 and level:ByName("Hero").character.grounded
    end)
    bot.Wait(20)
    local place, coins, left = level:ByName("Hero").position, game.state.coins, #level:ByTag("Coin")
    bot.Tap("escape")
    bot.Choose("Save")
    test:Equal(gui:Find("Notice").text, "Saved")
    bot.Choose("Back to title")
    bot.Choose("Continue")
    test:Near(level:ByName("Hero").position, place, 0.01)
    test:Equal(gui:Find("Coins").text, tostring(coins))
    test:Equal(#level:ByTag("Coin"), left)
end

function Tests:TestANewGameAsksBeforeItReplacesASave()
    places.Start()
    bot.Tap("escape")
    bot.Choose("Back to title")
    bot.Choose("New game")
    test:True(gui:Find("Keep my save").focused)
    bot.Tap("enter")
    test:Equal(level.name, "Title")
    bot.Choose("New game")
    bot.Choose("Start over")
    test:Equal(level.name, "Day")
end

function Tests:TestTheTitleTellsTheControlsAsTheyAreBound()
    test:Load()
    test:Step()
    test:True(gui:Find("Controls").text:match("Jump: Space"))
    input:FindMap("Player"):FindAction("Jump").bindings = { "j", "pad/a" }
    test:Step()
    test:True(gui:Find("Controls").text:match("Jump: J"))
end

function Tests:TestANewGameStartsFromNothing()
    test:Load()
    game.state.coins = 9
    bot.Choose("New game")
    test:Equal(gui:Find("Coins").text, "0")
end

return Tests
