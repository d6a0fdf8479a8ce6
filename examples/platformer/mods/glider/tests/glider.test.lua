local Tests = {}

-- Drops the hero from high up, and gives its speed half a second later.
local function fallSpeed(): number
    local hero = level:ByName("Hero")
    hero:SendMessage("place", vec3(0, 20, 0))
    test:Step(30)
    return -hero.character.velocity.y
end

function Tests:TestTheParasolSlowsAFallWhileItIsHeld()
    test:Load("levels/Day")
    test:Near(fallSpeed(), 19.5, 1)
    test:True(not level:ByName("Parasol").visible)

    test:Press("shift")
    test:Near(fallSpeed(), 2, 0.1)
    test:True(level:ByName("Parasol").visible)
    test:Near(level:ByName("Parasol").worldPosition, level:ByName("PawR").worldPosition, 0.01)
end

function Tests:TestItsSettingCounts()
    test:Load("levels/Day")
    settings:Set("sinkSpeed", 5)
    test:Press("pad/x")
    test:Near(fallSpeed(), 5, 0.1)
end

return Tests
