-- Runs and jumps. It tells its entity "jumped" and "landed", and obeys "launch", "shove" and "place".
local Hero = {}

-- Metres a second.
---@exposed(min = 0)
Hero.speed = 6.5

-- In metres, with Jump held all the way up.
---@exposed(min = 0)
Hero.jumpHeight = 2.2

-- Seconds after running off an edge in which a jump still works.
---@exposed(min = 0, max = 1)
Hero.coyoteTime = 0.12

-- Seconds before landing in which a press of Jump still counts.
---@exposed(min = 0, max = 1)
Hero.jumpBuffer = 0.14

-- Metres a second.
---@exposed(min = 1)
Hero.fallSpeed = 22

Hero.walk = vec3.zero
Hero.coyoteLeft = 0
Hero.bufferLeft = 0
Hero.isJumping = false
Hero.wasGrounded = true

local GROUND_GRIP, AIR_GRIP = 55, 32 -- metres a second, each second
local TURN_SPEED = math.rad(900)
-- Falling faster than rising makes a jump snappy, and letting go of Jump early makes it short.
local FALL_GRAVITY, CUT_GRAVITY = 1.3, 2.6

function Hero:OnFixedUpdate(dt: number)
    local isGrounded = self.entity.character.grounded
    if isGrounded and not self.wasGrounded then
        self.entity:SendMessage("landed")
    end
    self.wasGrounded = isGrounded

    self:Run(dt)
    self:JumpIfAsked(dt)
    self:Fall(dt)
end

function Hero:OnMessage(message: string, _source: Entity?, payload: any)
    if message == "launch" then
        self:Launch(payload)
    elseif message == "shove" then
        self.walk = payload
        self:Launch(0.8)
    elseif message == "place" then
        self.entity.body:Teleport(payload, quat.identity)
        self.entity.character.velocity, self.walk = vec3.zero, vec3.zero
    end
end

function Hero:Run(dt: number)
    local entity, move = self.entity, self.input:FindAction("Move"):ReadVector2()
    local ahead = level.activeCamera.forward:WithY(0):Normalized()
    local wish = (ahead * move.y + ahead:Cross(vec3.up) * move.x):ClampLength(1)

    local grip = if entity.character.grounded then GROUND_GRIP else AIR_GRIP
    self.walk = self.walk:MoveTowards(wish * self.speed, grip * dt)
    entity.character:Move(self.walk)
    if wish ~= vec3.zero then
        entity.rotation = entity.rotation:RotateTowards(quat.LookRotation(wish), TURN_SPEED * dt)
    end
end

function Hero:JumpIfAsked(dt: number)
    local character = self.entity.character
    local isAsked = self.input:FindAction("Jump"):WasPressedThisFrame()
    self.coyoteLeft = if character.grounded then self.coyoteTime else self.coyoteLeft - dt
    self.bufferLeft = if isAsked then self.jumpBuffer else self.bufferLeft - dt
    if (isAsked or self.bufferLeft > 0) and (character.grounded or self.coyoteLeft > 0) then
        self:Jump()
    end
end

function Hero:Jump()
    self:Launch(self.jumpHeight)
    self.isJumping = true
    self.entity:SendMessage("jumped")
end

-- Throws it that many metres up, whatever the player holds.
function Hero:Launch(height: number)
    self.coyoteLeft, self.bufferLeft, self.isJumping = 0, 0, false
    self.entity.character:Jump(math.sqrt(2 * -physics.gravity.y * height))
end

function Hero:Fall(dt: number)
    local character = self.entity.character
    local rise = character.velocity.y
    local isCut = self.isJumping and not self.input:FindAction("Jump"):IsPressed()
    character.gravityScale = if rise <= 0 then FALL_GRAVITY elseif isCut then CUT_GRAVITY else 1

    -- Gravity is still to act in this step.
    local lowest = -self:TopFallSpeed() - physics.gravity.y * character.gravityScale * dt
    if rise < lowest and not character.grounded then
        character:Jump(lowest)
    end
end

-- A method rather than a variable, so that several mods can each have a say.
function Hero:TopFallSpeed(): number
    return self.fallSpeed
end

return Hero
