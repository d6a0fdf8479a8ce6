local stage = require("stage")

local Tests = {}

local DOORWAY = vec3(0, 0.5, -6)

function Tests:TestItOpensForAPlayerAndShutsBehindIt()
    local hero = stage.FloorWithPlayer()
    local door = stage.Cube(DOORWAY, "Door", { slide = vec3(3, 0, 0) })
    test:Press("w")
    test:Step(100)
    test:Near(door.position, vec3(3, 0.5, -6))
    test:Step(80)
    test:Near(hero.position.z, -12, 0.1)
    test:Near(door.position, DOORWAY)
end

function Tests:TestItBlocksAPlayerWithoutTheTag()
    local hero = stage.FloorWithPlayer()
    stage.Cube(DOORWAY, "Door", { openerTag = "Keyholder" })
    stage.Hold("w", 180)
    -- The door's face is at -5.5, and the player's radius is 0.4.
    test:Near(hero.position.z, -5.1, 0.05)
end

function Tests:TestItSwingsOnMessages()
    local door = stage.Cube(vec3.zero, "Door", { slide = vec3.zero, swing = 90, seconds = 1, range = 0 })
    local function expectAfter(frames: number, degrees: number)
        test:Step(frames)
        test:Near(stage.Yaw(door), degrees, 0.1)
    end
    door:SendMessage("open")
    expectAfter(30, 45)
    expectAfter(60, 90)
    door:SendMessage("toggle")
    expectAfter(90, 0)
    door:SendMessage("toggle")
    expectAfter(90, 90)
    door:SendMessage("close")
    expectAfter(90, 0)
end

return Tests
