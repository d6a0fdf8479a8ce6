local stage = require("stage")

local Tests = {}

-- The legs are 3, 4 and 5 m long, and it covers 9.5 m.
local function travel(loop: boolean): Vec3
    local first = level:SpawnEmpty({ position = vec3(3, 0, 0) })
    local second = level:SpawnEmpty({ position = vec3(3, 0, 4) })
    local mover = stage.Cube(vec3.zero, "PathMover", { points = { first, second }, speed = 1, pause = 0, loop = loop })
    test:Step(570)
    return mover.position
end

function Tests:TestItGoesBackTheWayItCame()
    test:Near(travel(false), vec3(3, 0, 1.5), 0.06)
end

function Tests:TestItLoops()
    test:Near(travel(true), vec3(1.5, 0, 2), 0.06)
end

function Tests:TestItSkipsAnEmptyPoint()
    test:Load("levels/GapInPath.scene.json")
    test:Step(570)
    test:Near(level:ByName("Mover").position, vec3(3, 0, 1.5), 0.06)
end

function Tests:TestItPausesCarriesItsLoadAndObeysMessages()
    local lift = stage.Cube(vec3.zero, "PathMover", { offset = vec3(0, 10, 0), speed = 1, pause = 1, moving = false })
    local cargo = stage.FallingCube("Cargo", vec3(0, 1, 0))
    test:Step(30)
    lift:SendMessage("start")
    test:Step(180)
    lift:SendMessage("stop")
    test:Step(90)
    test:Near(lift.position, vec3(0, 2, 0), 0.04)
    test:Near(cargo.position, vec3(0, 3, 0), 0.06)
end

return Tests
