-- What the tests build their scenes from. `test:Load()` gives a floor, 40 m square, with its top at a height of 0.
local stage = {}

stage.GRAVITY = 9.81

-- A unit cube with one behavior and no other component.
function stage.Cube(position: Vec3, script: string, vars: { [string]: any }?): Entity
    local cube = level:SpawnPrimitive("box", { position = position, motion = false })
    cube:AddComponent("SCRIPT", { script = script, vars = vars })
    return cube
end

function stage.FallingCube(name: string, position: Vec3): Entity
    return level:SpawnPrimitive("box", { name = name, position = position })
end

-- An empty at the origin with one of the player behaviors.
function stage.Player(script: string, vars: { [string]: any }?): Entity
    local hero = level:SpawnEmpty({ name = "Hero" })
    hero:AddComponent("SCRIPT", { script = script, vars = vars })
    return hero
end

-- Enters the level with the floor. Gives a player on it, and the list of the messages that it gets.
function stage.FloorWithPlayer(): (Entity, { any })
    test:Load()
    local hero = stage.Player("FirstPersonPlayer")
    return hero, hero:AddComponent("SCRIPT", { script = "Listener" }).heard
end

function stage.Hold(key: string, frames: number)
    test:Press(key)
    test:Step(frames)
    test:Release(key)
end

-- The active entities of that name, oldest first.
function stage.Named(name: string): { Entity }
    local found = {}
    for _, entity in level.entities do
        if entity.name == name and entity.active then
            table.insert(found, entity)
        end
    end
    return found
end

-- In degrees, counter-clockwise from above.
function stage.Yaw(entity: Entity): number
    return math.deg(entity.worldRotation:ToEuler().y)
end

return stage
