-- What the tests build their block maps from. Cell (x, y, z) has its middle at (x + 0.5, y + 0.5, -z - 0.5).
local yard = {}

yard.STONE, yard.LADDER, yard.SPAWN = "t.stone.full", "t.rungs.ladder", "SPECIAL.spawn-red.none"
yard.SMALL, yard.TALL = { radius = 0.25, height = 0.6 }, { radius = 0.4, height = 1.8 }

function yard.Fill(map: BlockMap, from: Vec3, to: Vec3, name: string, turns: { [string]: number }?)
    for x = from.x, to.x do
        for y = from.y, to.y do
            for z = from.z, to.z do
                map:Set(vec3(x, y, z), name, turns)
            end
        end
    end
end

-- Enters a level that has nothing but an empty map.
function yard.Empty(pose: any?): BlockMap
    test:Load()
    level:ByName("Floor"):Destroy()
    local entity = level:SpawnEmpty(pose or {})
    entity:AddComponent("BLOCK_MAP")
    return entity.blockMap :: BlockMap
end

-- The same with a floor of 7 by 7 cells.
function yard.Floored(pose: any?): BlockMap
    local map = yard.Empty(pose)
    yard.Fill(map, vec3.zero, vec3(6, 0, 6), yard.STONE)
    return map
end

-- A character with those behaviors.
function yard.Hero(size: any, ...: string): Entity
    local hero = level:SpawnEmpty({ name = "Hero" })
    hero:AddComponent("CHARACTER", size)
    for _, script in { ... } do
        hero:AddComponent("SCRIPT", { script = script })
    end
    return hero
end

return yard
