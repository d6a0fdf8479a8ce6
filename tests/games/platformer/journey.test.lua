-- Has the example's bot play from the title to the ending in two sittings, and prints the keys of each.
local bot = require("./bot")

local function endSitting()
    local keys, frames = bot.TakeInput()
    print(`\{"frames": {frames}, "coins": {game.state.coins}, "keys": {keys}}`)
end

test:Load()
bot.Choose("New game")

-- A jump on the spot ends in the same place with the glider as without.
bot.Wait(10)
bot.Tap("space")
bot.Hold("shift", true)
bot.Wait(90)
bot.Hold("shift", false)

bot.Play()
bot.Play(function()
    local hero = level:ByName("Hero")
    return hero:GetBehavior("Health").home.z < -10 and hero.character.grounded
end)
-- Some way from where the checkpoint has saved the game, so that it shows which save is loaded.
bot.Hold("w", true)
bot.Wait(15)
bot.Hold("w", false)
bot.Wait(30)
bot.Tap("escape")
bot.Choose("Save")
bot.Choose("Back to title")
endSitting()

bot.Choose("Continue")
bot.Play()
bot.Wait(10)
test:Equal(level.name, "Ending")
endSitting()
