-- Trails the hero. The mouse or the right stick swings it round.
local FollowCamera = {}

---@exposed(type = "entity")
FollowCamera.target = nil

-- In metres.
---@exposed(min = 1)
FollowCamera.distance = 8

FollowCamera.yaw = 0
FollowCamera.pitch = math.rad(-15)

local MOUSE_TURN = math.rad(0.15) -- for each pixel
local STICK_TURN = math.rad(150) -- each second
local LOWEST_PITCH, HIGHEST_PITCH = math.rad(-65), math.rad(-3)
local ABOVE_FEET = vec3(0, 2.1, 0)
local RADIUS = 0.3

function FollowCamera:OnStart()
    self:Snap()
    events:On("respawned", "Snap")
end

function FollowCamera:Snap()
    self.focus, self.reach = self.target.position + ABOVE_FEET, self.distance
end

-- It runs last, and goes by where the hero is drawn, so that the picture is steady.
function FollowCamera:OnLateUpdate(dt: number)
    self:Turn(dt)

    -- It is lazier up and down, or else each jump would heave the whole picture.
    local lag = self.target.drawnPosition + ABOVE_FEET - self.focus
    local eagerness = vec3(9, 3 + math.abs(lag.y), 9)
    self.focus += lag * (eagerness * dt):Min(vec3.one)

    local rotation = quat.FromEuler(self.pitch, self.yaw, 0)
    local back = rotation * vec3.back
    local hit = physics:SphereCast(self.focus, RADIUS, back, self.distance, { exclude = self.target })
    self.reach = math.lerp(self.reach, if hit then hit.distance else self.distance, math.min(8 * dt, 1))
    self.entity.position, self.entity.rotation = self.focus + back * self.reach, rotation
end

function FollowCamera:Turn(dt: number)
    local turn = self.input:FindAction("Look"):ReadVector2() * STICK_TURN * dt
    if not gui.modal then
        turn += input.mouseMotion * MOUSE_TURN
    end
    turn *= settings:Get("lookSpeed")
    self.yaw -= turn.x
    self.pitch = math.clamp(self.pitch + turn.y, LOWEST_PITCH, HIGHEST_PITCH)
end

return FollowCamera
