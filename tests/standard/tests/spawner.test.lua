local stage = require("stage")

local Tests = {}

function Tests:TestItThrowsCopiesAndKeepsTheNewest()
    local template = stage.FallingCube("Rock", vec3(9, 9, 9))
    stage.Cube(vec3(0, 5, 0), "Spawner", { template = template, interval = 1, limit = 2, velocity = vec3(3, 0, 0) })
    test:Step(270)
    local rocks = stage.Named("Rock")
    test:Equal(#rocks, 2)
    for index, age in { 1.5, 0.5 } do
        test:Near(rocks[index].position, vec3(3 * age, 5 - stage.GRAVITY * age ^ 2 / 2, 0), 0.4)
    end
end

function Tests:TestWithNoTemplateItMakesBallsOnAMessage()
    local gun = stage.Cube(vec3.zero, "Spawner", { interval = 0 })
    for _ = 1, 2 do
        gun:SendMessage("spawn")
        test:Step(150)
    end
    test:Equal(#stage.Named("Ball"), 2)
end

return Tests
