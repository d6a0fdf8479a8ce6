local stage = require("stage")

local Tests = {}

local PLAYERS = { "FirstPersonPlayer", "ThirdPersonPlayer" }

-- The frames that a jump takes to reach its peak, from h = gt²/2.
local function riseFrames(height: number): number
    return math.round(math.sqrt(2 * height / stage.GRAVITY) * 60)
end

local function stand(script: string, vars: { [string]: any }?): Entity
    test:Load()
    local hero = stage.Player(script, vars)
    test:Step(10)
    return hero
end

function Tests:TestTheyWalkAndSprintAtTheirSpeeds()
    for _, script in PLAYERS do
        local hero = stand(script, { speed = 3, sprintSpeed = 5 })
        stage.Hold("w", 60)
        test:Press("shift")
        stage.Hold("d", 60)
        test:Release("shift")
        test:Step(30)
        test:Near(hero.position, vec3(5, 0, -3), 0.1)
        test:Equal(hero.tag, "Player")
    end
end

function Tests:TestTheyJumpToTheirHeightAndOnlyFromTheGround()
    for _, script in PLAYERS do
        local hero = stand(script, { jumpHeight = 2 })
        stage.Hold("space", 10)
        test:Step(10)
        stage.Hold("space", riseFrames(2) - 20)
        test:Near(hero.position.y, 2, 0.1)
        test:Step(riseFrames(2) + 5)
        test:Near(hero.position.y, 0, 0.1)
    end
end

function Tests:TestReplacingCanJumpAllowsASecondJump()
    for _, script in PLAYERS do
        local hero = stand(script)
        hero:GetBehavior(script).CanJump = function()
            return true
        end
        for _ = 1, 2 do
            test:Tap("space")
            test:Step(riseFrames(1.2) - 1)
        end
        test:Near(hero.position.y, 2.4, 0.15)
    end
end

function Tests:TestTheyWalkWhereTheMouseHasTurnedThem()
    for _, script in PLAYERS do
        local hero = stand(script)
        -- At 0.15° a pixel, this is a quarter turn to the right.
        test:MoveMouse(vec2(600, 0))
        test:Step(5)
        stage.Hold("w", 60)
        test:Step(10)

        local camera = level:ByName("Hero camera")
        local behind = if script == "ThirdPersonPlayer" then 6 * math.cos(math.rad(15)) else 0
        test:Near(hero.position, vec3(4, 0, 0), 0.1)
        test:Near(stage.Yaw(hero), -90, 0.5)
        test:Near(stage.Yaw(camera), -90, 0.5)
        test:Near(camera.worldPosition.x, 4 - behind, 0.1)
    end
end

function Tests:TestTheyFallFreelyWhileTheyKeepTurning()
    for _, script in PLAYERS do
        test:Load()
        level:ByName("Floor"):Destroy()
        local hero = stage.Player(script)
        test:Press("w")
        for _ = 1, 60 do
            test:MoveMouse(vec2(20, 0))
            test:Step()
        end
        test:Near(hero.position.y, -stage.GRAVITY / 2, 0.15)
    end
end

function Tests:TestFirstPersonPlayerLooksFromItsHeadAndNoFurtherThanStraightUp()
    stand("FirstPersonPlayer")
    test:MoveMouse(vec2(0, 900))
    test:Step(5)
    test:True(level.activeCamera.forward.y > 0.999, "it looks straight up")
    test:Near(level:ByName("Hero camera").worldPosition, vec3(0, 1.65, 0), 0.05)
end

function Tests:TestThirdPersonPlayerKeepsItsCameraInFrontOfAWall()
    stand("ThirdPersonPlayer")
    level:SpawnPrimitive("box", { position = vec3(0, 5, 3.5), scale = vec3(10, 10, 1), motion = "static" })
    test:Step(10)
    -- The wall's face is at 3, and the camera keeps 0.2 m clear.
    test:Near(level:ByName("Hero camera").worldPosition.z, 2.8, 0.05)
end

return Tests
