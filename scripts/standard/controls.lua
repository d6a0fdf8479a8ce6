-- What the two player behaviors read from the keys, the mouse and the pad.
local controls = {}

local MOUSE_TURN = math.rad(0.15) -- for each pixel
local STICK_TURN = math.rad(150) -- each second, when fully pushed

-- The radians to turn right and up in this frame. Escape frees the pointer, and a click takes it back.
function controls.Look(player, dt: number): Vec2
    if input.lastPressed == "escape" then
        input.cursorCaptured = false
    elseif input.lastPressed == "mouse/left" then
        input.cursorCaptured = true
    end

    local turn = player.input:FindAction("Look"):ReadVector2() * STICK_TURN * dt
    if input.cursorCaptured then
        turn += input.mouseMotion * MOUSE_TURN
    end
    return turn * player.lookSpeed
end

-- The wanted walking velocity, for one who looks along the level direction `forward`.
function controls.Walk(player, forward: Vec3): Vec3
    local move = player.input:FindAction("Move"):ReadVector2()
    local speed = if player.input:FindAction("Sprint"):IsPressed() then player.sprintSpeed else player.speed
    return (forward * move.y + forward:Cross(vec3.up) * move.x):ClampLength(1) * speed
end

-- The upward speed that peaks at `height`, from v² = 2gh.
function controls.JumpSpeed(character, height: number): number
    return math.sqrt(2 * math.abs(physics.gravity.y * character.gravityScale) * height)
end

return controls
