local Tests = {}

-- Enters the level, stands the player in a cell if one is given, and gives the player.
local function enter(cell: Vec3?): Entity
    test:Load()
    local player = level:ByName("Player")
    if cell then
        player.body:Teleport(level.blockMap:CenterOf(cell) + vec3.down * 0.45, quat.identity)
    end
    test:Step(15)
    return player
end

-- `offset` is from the middle of the cell.
local function shoot(player: Entity, cell: Vec3, offset: Vec3?)
    local aim = (level.blockMap:CenterOf(cell) + (offset or vec3.zero) - player.camera.entity.worldPosition):Normalized()
    player.rotation = quat.FromEuler(0, math.atan2(-aim.x, -aim.z), 0)
    player:GetBehavior("FirstPersonPlayer").pitch = math.asin(aim.y)
    test:Tap("mouse/left")
    test:Step(15)
end

local function walk(frames: number)
    test:Press("w")
    test:Step(frames)
    test:Release("w")
    test:Step(30)
end

local function score(): number?
    return tonumber(gui:Find("Score").text)
end

local MIDDLE_TARGET, BULLSEYE, RIM = vec3(9, 2, 10), vec3(0, 0.1, 0), vec3(0.3, 0.1, 0)

function Tests:TestThePlayerStartsOnTheDeckAndFacesTheRange()
    local player = enter()
    test:Near(player.position, vec3(9.5, 2, -2.5), 0.05)
    test:Near(player.forward, vec3(0, 0, -1))
end

function Tests:TestATargetScoresOnceAndComesBack()
    local player = enter()
    shoot(player, MIDDLE_TARGET, BULLSEYE)
    shoot(player, MIDDLE_TARGET, BULLSEYE)
    test:Equal(score(), 3)
    test:Step(7 * 60)
    shoot(player, MIDDLE_TARGET, RIM)
    test:Equal(score(), 4)
end

function Tests:TestARoundEndsAndKeepsTheBestScore()
    local player = enter()
    shoot(player, MIDDLE_TARGET, BULLSEYE)
    test:Step(30 * 60)
    shoot(player, MIDDLE_TARGET, RIM)
    test:Equal({ score(), store:Get("best") }, { 1, 3 })
end

function Tests:TestAWallTakesABulletHoleAndAFenceDoesNot()
    local player = enter()
    shoot(player, vec3(6, 2, 3))
    test:Equal(level.blockMap.entity:Find("Decal"), nil)
    shoot(player, vec3(11, 3, 15))
    test:Near(level.blockMap.entity:Find("Decal").worldPosition.z, -15, 0.01)
end

function Tests:TestABushStopsThePlayerButNoBullet()
    local player = enter(vec3(4, 1, 11))
    walk(30)
    test:Near(player.position.z, -11.7, 0.05)
    shoot(player, vec3(4, 1, 13), BULLSEYE)
    test:Equal(score(), 3)
end

function Tests:TestTheJumpPadReachesTheRoof()
    local player = enter(vec3(13, 1, 12))
    walk(70)
    test:Step(30)
    test:Near(player.position.y, 4, 0.05)
end

function Tests:TestTheLadderReachesTheRoof()
    local player = enter(vec3(5, 1, 13))
    walk(140)
    test:Near(player.position.y, 4, 0.05)
end

function Tests:TestTheStairsReachTheTerrace()
    local player = enter(vec3(1, 1, 5))
    walk(80)
    test:Near(player.position.y, 3, 0.05)
end

function Tests:TestABarrierKeepsThePlayerIn()
    local player = enter(vec3(7, 4, 17))
    walk(60)
    test:Near(player.position, vec3(7.5, 4, -18.7), 0.05)
end

function Tests:TestTheGunRestsWhileTheEditorIsOpen()
    local player = enter()
    test:Tap("tab")
    shoot(player, MIDDLE_TARGET, BULLSEYE)
    test:Equal(score(), 0)
end

return Tests
