local yard = require("yard")

local Tests = {}

function Tests:TestItStandsUnderASpawnPointAndFacesTheOpenSide()
    local map = yard.Floored({ position = vec3(10, 5, 0) })
    map:Set(vec3(1, 3, 1), yard.SPAWN)
    map:Set(vec3(1, 1, 2), yard.STONE)
    local hero = yard.Hero(yard.SMALL, "BlockSpawn")
    test:Near(hero.position, vec3(11.5, 6, -1.5), 0.01)
    test:Near(hero.forward, vec3.right)
end

function Tests:TestItUsesEverySpawnPointWithAFloorAndRoom()
    local map, seen = yard.Floored(), {}
    for _, x in { 0, 2, 4, 9 } do
        map:Set(vec3(x, 1, 0), yard.SPAWN)
    end
    map:Set(vec3(2, 2, 0), yard.STONE)
    local hero = yard.Hero(yard.TALL, "BlockSpawn")
    for _ = 1, 30 do
        hero:GetBehavior("BlockSpawn"):Spawn()
        seen[`x{map:CellAt(hero.position).x}`] = true
    end
    test:Equal(seen, { x0 = true, x4 = true })
end

function Tests:TestWithNoSpawnPointItStandsOnTopInTheMiddle()
    local map = yard.Floored()
    map:Set(vec3(3, 1, 3), yard.STONE)
    test:Near(yard.Hero(yard.TALL, "BlockSpawn").position, vec3(3.5, 2, -3.5), 0.01)

    yard.Fill(map, vec3.zero, vec3(80, 3, 80), yard.STONE)
    test:Near(yard.Hero(yard.TALL, "BlockSpawn").position, vec3(40.5, 4, -40.5), 0.01)
end

function Tests:TestItIsPutBackAfterAFall()
    yard.Floored():Set(vec3(1, 1, 1), yard.SPAWN)
    local hero = yard.Hero(yard.SMALL, "BlockSpawn", "Listener")
    hero.body:Teleport(vec3(-5, 0, 0))
    test:Step(120)
    test:Near(hero.position, vec3(1.5, 1, -1.5), 0.02)
    test:Equal(#hero:GetBehavior("Listener").heard, 1)
end

function Tests:TestAnEmptyMapGetsGroundAndStaysEmpty()
    local map = yard.Empty()
    local hero = yard.Hero(yard.SMALL, "BlockSpawn")
    test:Step(30)
    test:True(hero.character.grounded)
    test:Near(hero.position.y, 0, 0.02)
    test:Equal(map:Count("*"), 0)
end

return Tests
