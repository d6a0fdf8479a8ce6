-- Walks, jumps and climbs in front of a camera that circles it.
local controls = require("standard/controls")
local equip = require("standard/equip")
local motion = require("standard/motion")

local ThirdPersonPlayer = {}

-- Metres a second.
---@exposed(min = 0, label = "Speed")
ThirdPersonPlayer.speed = 4

---@exposed(min = 0, label = "Sprinting speed")
ThirdPersonPlayer.sprintSpeed = 7

-- In metres.
---@exposed(min = 0, label = "Jump height")
ThirdPersonPlayer.jumpHeight = 1.2

-- Metres a second, on a block map's ladders.
---@exposed(min = 0, label = "Climbing speed")
ThirdPersonPlayer.climbSpeed = 2

-- Jump rises, and Q or the pad's B sinks.
---@exposed(label = "Flying")
ThirdPersonPlayer.flying = false

-- Multiplies how fast the mouse and the stick turn the view.
---@exposed(min = 0, label = "Look speed")
ThirdPersonPlayer.lookSpeed = 1

-- If empty, a camera among its children, or else a new one.
---@exposed(type = "entity", label = "Camera")
ThirdPersonPlayer.camera = nil

-- In metres. The camera comes nearer when something is in the way.
---@exposed(min = 0.5, label = "Camera distance")
ThirdPersonPlayer.cameraDistance = 6

local TURN_SPEED = math.rad(720)
local LOWEST_PITCH, HIGHEST_PITCH = math.rad(-80), math.rad(40)
local CAMERA_RADIUS = 0.2

function ThirdPersonPlayer:OnStart()
    equip.Player(self.entity)
    self.camera = self.camera or equip.Camera(self.entity)
    self.camera.parent = nil
    self.yaw = self.entity.worldRotation:ToEuler().y
    self.pitch = math.rad(-15)
    self:OnEnable()
end

function ThirdPersonPlayer:OnEnable()
    level.activeCamera = self.camera
    input.cursorCaptured = true
end

function ThirdPersonPlayer:OnDisable()
    motion.Drop(self)
end

function ThirdPersonPlayer:OnDestroy()
    motion.Drop(self)
end

function ThirdPersonPlayer:OnUpdate(dt: number)
    local look = controls.Look(self, dt)
    self.yaw -= look.x
    self.pitch = math.clamp(self.pitch + look.y, LOWEST_PITCH, HIGHEST_PITCH)

    local velocity = controls.Walk(self, quat.FromEuler(0, self.yaw, 0) * vec3.forward)
    motion.Update(self, velocity)
    if self.climb or velocity ~= vec3.zero then
        local heading = quat.LookRotation(if self.climb then self.climb.facing else velocity)
        self.entity.worldRotation = self.entity.worldRotation:RotateTowards(heading, TURN_SPEED * dt)
    end
end

function ThirdPersonPlayer:OnLateUpdate()
    -- The body moves in fixed steps. Following where it is drawn keeps the picture steady.
    local entity, character = self.entity, self.entity.character
    local lag = precise.Offset(entity.preciseWorldPosition, entity.preciseDrawnPosition)
    local head = precise.Add(character.preciseCenter, lag + vec3.up * (character.height / 2 - character.radius))

    local rotation = quat.FromEuler(self.pitch, self.yaw, 0)
    local back = rotation * vec3.back
    local hit = physics:SphereCast(head, CAMERA_RADIUS, back, self.cameraDistance, { exclude = entity })
    self.camera.precisePosition = precise.Add(head, back * (if hit then hit.distance else self.cameraDistance))
    self.camera.rotation = rotation
end

function ThirdPersonPlayer:CanJump(): boolean
    return self.entity.character.grounded
end

function ThirdPersonPlayer:Jump()
    local character = self.entity.character
    character:Jump(controls.JumpSpeed(character, self.jumpHeight))
end

return ThirdPersonPlayer
