-- A jump at the speed v peaks at v²/2g after v/g seconds, and the players choose v to reach `jumpHeight`.
local Tests = {}

local GRAVITY = 9.81
local JUMP_HEIGHT = 1.2
local TOLERANCE = 0.1

-- Plays the scene once with each standard player, standing on a floor.
local function withEachPlayer(scene: (hero: Entity, player: any) -> ())
    level:SpawnPrimitive("box", { position = vec3(0, -0.5, 0), motion = "static" })
    for _, script in { "FirstPersonPlayer", "ThirdPersonPlayer" } do
        local hero = level:SpawnEmpty()
        local player = hero:AddComponent("SCRIPT", { script = script, vars = { jumpHeight = JUMP_HEIGHT } })
        test:Step(10)
        scene(hero, player)
        hero:Destroy()
    end
end

-- Presses Jump, and waits for as long as a rise of that height takes.
local function jump(height: number)
    test:Tap("space")
    test:Step(math.round(math.sqrt(2 * height / GRAVITY) * 60) - 1)
end

local function expectPeak(hero: Entity, height: number)
    test:Near(hero.position.y, height, TOLERANCE)
    test:Near(hero.character.velocity.y, 0, 0.2)
end

function Tests:TestAJumpIsTwiceAsHigh()
    withEachPlayer(function(hero)
        jump(2 * JUMP_HEIGHT)
        expectPeak(hero, 2 * JUMP_HEIGHT)
    end)
end

function Tests:TestTheSettingAppliesToTheNextJump()
    withEachPlayer(function(hero)
        for _, factor in { 4, 1, 1.5 } do
            settings:Set("factor", factor)
            jump(factor * JUMP_HEIGHT)
            expectPeak(hero, factor * JUMP_HEIGHT)
            test:Step(90)
        end
    end)
end

function Tests:TestTheHeightIsStillTheGamesToChange()
    withEachPlayer(function(hero, player)
        player.jumpHeight = 0.5
        jump(1)
        expectPeak(hero, 1)
        test:Equal(player.jumpHeight, 0.5)
    end)
end

function Tests:TestWithDoubleJumpBothJumpsAreHigher()
    if not mods:Find("double-jump") then
        return
    end
    settings:Set("factor", 3)
    withEachPlayer(function(hero)
        jump(3 * JUMP_HEIGHT)
        jump(3 * JUMP_HEIGHT)
        expectPeak(hero, 6 * JUMP_HEIGHT)
    end)
end

return Tests
