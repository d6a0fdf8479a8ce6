-- Climbs the ladders of block maps. While it does, the player behavior has a `climb`.
local climbing = {}

-- `facing` is level, and leads to the wall.
type Climb = { map: BlockMap, entity: Entity, ry: number, facing: Vec3 }

-- The cosine of the widest angle at which walking into a ladder takes hold of it.
local LEAST_AIM = 0.35
-- In metres a second. It gives the time to step from the last rung to the ledge.
local HOP = 1.5

-- The `ry` of the ladder before the character, at a share of its height.
local function turnAt(climb: Climb, character: Character, share: number): number?
    local hand = climb.facing * character.radius * 0.95 + vec3.up * character.height * (share - 0.5)
    local block = climb.map:Get(climb.map:CellAt(precise.Add(character.preciseCenter, hand)))
    return if block and block.collider == "ladder" then block.ry else nil
end

local function isAtTurnedCell(climb: Climb, character: Character): boolean
    return (turnAt(climb, character, 0.5) or climb.ry) ~= climb.ry
end

local function holds(climb: Climb, character: Character): boolean
    for _, share in { 0.01, 0.25, 0.5, 0.75, 0.99 } do
        if turnAt(climb, character, share) == climb.ry then
            return true
        end
    end
    return false
end

local function grab(character: Character, walk: Vec3): Climb?
    local block = character.ladder
    if not block then
        return nil
    end
    local facing = block.map:RotationOf(block) * vec3.forward
    local climb = { map = block.map, entity = block.map.entity, ry = block.ry, facing = facing:WithY(0):Normalized() }
    return if walk:Normalized():Dot(facing) > LEAST_AIM and holds(climb, character) then climb else nil
end

-- Gives the velocity on a ladder, or nil if it is on none.
function climbing.Update(player, walk: Vec3): Vec3?
    local character, move = player.entity.character, player.input:FindAction("Move"):ReadVector2()
    -- One who has let go slides past the ladder, even with forward still held.
    player.hasLetGo = player.hasLetGo and move.y > 0 and not character.grounded and character.ladder ~= nil
    local climb = player.climb or (if move.y > 0 and not player.hasLetGo then grab(character, walk) else nil)
    player.climb = nil
    if not (climb and climb.entity.valid and climb.entity.blockMap) then
        return nil
    elseif player.input:FindAction("Jump"):WasPressedThisFrame() or isAtTurnedCell(climb, character) then
        player.hasLetGo = true
        return nil
    elseif not holds(climb, character) then
        local isAtTop = move.y > 0 and turnAt(climb, character, -0.25) == climb.ry
        character:Jump(if isAtTop then HOP else 0)
        return nil
    elseif move.y < 0 and character.grounded then
        return nil
    end
    player.climb = climb
    local up = climb.entity.up
    return (up * math.sign(up.y) * move.y + climb.facing:Cross(vec3.up) * move.x) * player.climbSpeed
end

return climbing
