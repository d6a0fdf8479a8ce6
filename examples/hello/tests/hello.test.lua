-- `moonlet test` runs each method whose name begins with Test, in a fresh game with no window.
local Tests = {}

function Tests:TestTheRobotWalks()
    test:Load("levels/Main.scene.json")
    local robot = level:ByName("Robot")
    local start = robot.position
    test:Step(60)
    test:True(robot.position:Distance(start) > 0.5, "the robot has left its place")
end

function Tests:TestBobComesBackAfterOneCycle()
    local cube = level:SpawnEmpty()
    cube:AddComponent("SCRIPT", { script = "Bob", vars = { sway = vec3(0, 2, 0), period = 1 } })
    test:Step(15)
    test:Near(cube.position, vec3(0, 2, 0))
    test:Step(45)
    test:Near(cube.position, vec3.zero)
end

return Tests
