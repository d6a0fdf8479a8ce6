local bot = require("./bot")
local places = require("./places")

local Tests = {}

function Tests:TestACoinIsCountedAndShown()
    places.Start()
    -- Each slab has one coin, well apart from all others.
    local coins = #level:ByTag("Coin")
    places.Above(level:ByName("Slab"), 0.1)
    test:Step(3)
    test:Equal(#level:ByTag("Coin"), coins - 1)
    test:Equal(gui:Find("Coins").text, "1")
end

function Tests:TestARaftCarriesTheHero()
    local hero = places.Start()
    local raft = level:ByName("Raft")
    local start = raft.position
    places.Above(raft, 0.1)
    test:Step(250)
    test:Near(hero.position, start + vec3(0, 0, -8), 0.1)
end

function Tests:TestASlabHoldsAMomentFallsAndComesBack()
    places.Start()
    local slab = level:ByName("Slab")
    local start = slab.position
    places.Above(slab, 0.1)
    test:Step(35)
    test:Near(slab.position, start)
    test:Step(60)
    test:True(slab.position.y < start.y - 3)
    test:Step(120)
    test:Near(slab.position, start)
end

function Tests:TestAToadstoolThrowsTheHeroHigh()
    places.Start()
    local spring = level:ByName("Spring")
    places.Above(spring, 0.5)
    test:Near(places.Peak(70) - spring.position.y, 5.8, 0.15)
end

function Tests:TestAFallEndsAtTheLastCheckpoint()
    local hero = places.Start()
    local checkpoint = level:ByName("Checkpoint")
    places.Above(checkpoint, 0.1)
    test:Step(5)
    hero:SendMessage("place", vec3(15, 0, 0))
    test:Step(60)
    test:Near(hero.position, checkpoint.position, 0.1)
    test:Equal(game.state.falls, 1)
end

function Tests:TestBothLevelsCanBeFinished()
    places.Start()
    bot.Play()
    test:Equal(level.name, "Night")
    bot.Play()
    test:Equal(level.name, "Ending")
    test:Equal(gui:Find("Coins").text, tostring(game.state.coins))
end

return Tests
