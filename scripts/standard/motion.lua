-- Moves the character of either player behavior: on foot, on a ladder or in flight.
local climbing = require("standard/climbing")

local motion = {}

-- The only place that changes `gravityScale`, so that it is always put back.
local function setWeightless(player, isWeightless: boolean)
    local character = player.entity.character
    if isWeightless and not player.usualGravity then
        player.usualGravity, character.gravityScale = character.gravityScale, 0
        character.velocity = vec3.zero
    elseif not isWeightless and player.usualGravity then
        character.gravityScale, player.usualGravity = player.usualGravity, nil
    end
end

local function fly(player, walk: Vec3): Vec3
    local rises, sinks = player.input:FindAction("Jump"):IsPressed(), input:IsDown("q") or input:IsDown("pad/b")
    local lift = (if rises then 1 else 0) - (if sinks then 1 else 0)
    -- With no weight, nothing would end a push.
    player.climb, player.entity.character.velocity = nil, vec3.zero
    return walk + vec3.up * lift * math.max(player.speed, walk:Length())
end

-- `walk` is the level velocity that the player asks for.
function motion.Update(player, walk: Vec3)
    local aloft = if player.flying then fly(player, walk) else climbing.Update(player, walk)
    setWeightless(player, aloft ~= nil)
    player.entity.character:Move(aloft or walk)
    if not aloft and player.input:FindAction("Jump"):WasPressedThisFrame() and player:CanJump() then
        player:Jump()
    end
end

-- For a behavior that stops, which must not leave its character hanging in the air.
function motion.Drop(player)
    if player.usualGravity and player.entity.character then
        player.climb = nil
        setWeightless(player, false)
        player.entity.character:Move(vec3.zero)
    end
end

return motion
