local stage = require("stage")

local Tests = {}

local function pickup(amount: number, total: number)
    return { "pickup", { item = "score", amount = amount, total = total } }
end

function Tests:TestItCountsOnceAndOnlyForItsCollector()
    local hero, heard = stage.FloorWithPlayer()
    local coin = stage.Cube(vec3(0, 1, -2), "Pickup")
    local purse = stage.Cube(vec3(0, 1, -4), "Pickup", { amount = 5 })
    local bone = stage.Cube(vec3(0, 1, -6), "Pickup", { collectorTag = "Dog" })
    stage.Hold("w", 120)
    test:Equal(heard, { pickup(1, 1), pickup(5, 6) })
    test:Equal(game.state.score, 6)
    test:Equal({ coin.valid, purse.valid, bone.valid }, { false, false, true })
    test:Near(hero.position.z, -8, 0.1)
end

function Tests:TestItCanComeBack()
    local _, heard = stage.FloorWithPlayer()
    local heart = stage.Cube(vec3(0, 1, -2), "Pickup", { returnTime = 1.6 })
    -- The player crosses it at 0.5 s, 1.5 s and 2.5 s, and it is away for the second of these.
    for _, key in { "w", "s", "w" } do
        stage.Hold(key, 60)
    end
    test:Equal(heard, { pickup(1, 1), pickup(1, 2) })
    test:Equal(heart.visible, false)
end

return Tests
