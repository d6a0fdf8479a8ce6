local stage = require("stage")
local yard = require("yard")

local Tests = {}

-- A ladder of three cells, on a wall that is as high, and a player who faces it.
local function atLadder(size: any, script: string, pose: any?): (Entity, BlockMap)
    local map = yard.Floored(pose)
    yard.Fill(map, vec3(0, 1, 3), vec3(6, 3, 6), yard.STONE)
    yard.Fill(map, vec3(3, 1, 2), vec3(3, 3, 2), yard.LADDER)
    local hero = yard.Hero(size)
    hero.body:Teleport(map.entity:LocalToWorld(vec3(3.5, 1, -2)), map.entity.worldRotation)
    hero:AddComponent("SCRIPT", { script = script })
    hero.character.gravityScale = 1.5
    test:Step(5)
    return hero, map
end

local function halfWayUp(): (Entity, BlockMap)
    local hero, map = atLadder(yard.SMALL, "FirstPersonPlayer")
    stage.Hold("w", 50)
    test:Step(2)
    test:Equal(hero.character.gravityScale, 0)
    return hero, map
end

function Tests:TestBothPlayersOfEitherSizeGetOntoTheLedgeOfAnyMap()
    local turned = quat.FromEuler(0, 2, 0)
    for _, script in { "FirstPersonPlayer", "ThirdPersonPlayer" } do
        for _, size in { yard.SMALL, yard.TALL } do
            for _, scale in { 1, 0.5, 2 } do
                local hero, map = atLadder(size, script, { position = vec3(9, -4, 2), rotation = turned, scale = vec3.one * scale })
                test:Press("w")
                for _ = 1, 300 do
                    test:Step()
                    if map.entity:WorldToLocal(hero.position).z < -4 then
                        break
                    end
                end
                test:Release("w")
                test:Step(30)
                test:Near(map.entity:WorldToLocal(hero.position).y, 4, 0.05, `{script}, {size.height} m, at scale {scale}`)
                test:Equal(hero.character.gravityScale, 1.5)
            end
        end
    end
end

function Tests:TestItHangsStillAndGoesBackDown()
    local hero = halfWayUp()
    local height = hero.position.y
    test:Step(30)
    test:Near(hero.position.y, height)
    stage.Hold("s", 15)
    test:Near(hero.position.y, height - 0.5, 0.05)
    stage.Hold("s", 40)
    test:True(hero.character.grounded and hero.position.z > -2.5, "it walks away")
end

function Tests:TestJumpLetsGoEvenWithForwardHeld()
    local hero = halfWayUp()
    local height = hero.position.y
    test:Press("w")
    test:Tap("space")
    test:Step(20)
    test:True(hero.position.y < height - 0.6, "it falls")
end

function Tests:TestAClimbEndsAtATurnedCell()
    for _, size in { yard.SMALL, yard.TALL } do
        local hero, map = atLadder(size, "FirstPersonPlayer")
        map:Set(vec3(3, 3, 2), yard.LADDER, { ry = 1 })
        local highest = 0
        test:Press("w")
        for _ = 1, 200 do
            test:Step()
            highest = math.max(highest, hero.character.center.y)
        end
        test:Release("w")
        test:Near(highest, 3, 0.1)
    end
end

function Tests:TestEveryWayOffALadderGivesGravityBack()
    local ways: { (Entity, BlockMap) -> () } = {
        function(hero) hero.body:Teleport(vec3(1, 3, -1)) end,
        function(hero) hero:DisableBehavior("FirstPersonPlayer") end,
        function(hero) hero:RemoveComponent("SCRIPT") end,
        function(hero) hero.active = false end,
        function(_, map) map.entity:Destroy() end,
        function(_, map) map:Clear(vec3(3, 2, 2)) map:Clear(vec3(3, 3, 2)) end,
    }
    for index, leave in ways do
        local hero, map = halfWayUp()
        leave(hero, map)
        test:Step(2)
        test:Equal(hero.character.gravityScale, 1.5, `way {index}`)
    end
end

function Tests:TestASmallPlayerHasItsEyesInItsHead()
    atLadder(yard.SMALL, "FirstPersonPlayer")
    test:Near(level.activeCamera.worldPosition.y, 1.5, 0.02)
end

return Tests
