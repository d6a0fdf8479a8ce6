local stage = require("stage")

local Tests = {}

-- An empty whose top is 5 m below the floor. It knows the places of what is there before it.
local function digPit(vars: { [string]: any }?)
    local pit = level:SpawnEmpty({ position = vec3(0, -6, 0), scale = vec3(100, 1, 100) })
    pit:AddComponent("SCRIPT", { script = "RespawnZone", vars = vars })
end

-- The floor ends 20 m ahead.
local function walkOffTheFloor()
    stage.Hold("w", 330)
    test:Step(150)
end

function Tests:TestItSendsAPlayerToItsStart()
    local hero, heard = stage.FloorWithPlayer()
    digPit()
    walkOffTheFloor()
    test:Equal(heard, { { "respawn" } })
    test:Near(hero.position, vec3.zero, 0.05)
end

function Tests:TestItSendsAPlayerToTheSpawnPoint()
    local hero, heard = stage.FloorWithPlayer()
    digPit({ spawnPoint = level:SpawnEmpty({ position = vec3(7, 0, 3) }) })
    walkOffTheFloor()
    test:Equal(heard, { { "respawn" } })
    test:Near(hero.position, vec3(7, 0, 3), 0.05)
end

function Tests:TestItReturnsBodiesAtRestAndDestroysSpawnedOnes()
    local rock = stage.FallingCube("Rock", vec3.zero)
    digPit()
    stage.Cube(vec3(9, 0, 0), "Spawner", { interval = 0 }):SendMessage("spawn")
    test:Step(30)
    test:Equal(#stage.Named("Ball"), 1)

    -- Its underside falls 4.5 m to the zone, and then it falls for another half second.
    test:Step(math.ceil(math.sqrt(2 * 4.5 / stage.GRAVITY) * 60))
    test:Near(rock.position, vec3(0, -stage.GRAVITY / 8, 0), 0.25)
    test:Equal(#stage.Named("Ball"), 0)
end

return Tests
