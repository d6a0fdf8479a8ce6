-- Walks, jumps and looks about through its own eyes.
local controls = require("standard/controls")
local equip = require("standard/equip")

local FirstPersonPlayer = {}

-- Metres a second.
---@exposed(min = 0, label = "Speed")
FirstPersonPlayer.speed = 4

---@exposed(min = 0, label = "Sprinting speed")
FirstPersonPlayer.sprintSpeed = 7

-- In metres.
---@exposed(min = 0, label = "Jump height")
FirstPersonPlayer.jumpHeight = 1.2

-- Multiplies how fast the mouse and the stick turn the view.
---@exposed(min = 0, label = "Look speed")
FirstPersonPlayer.lookSpeed = 1

-- If empty, a camera among its children, or else a new one.
---@exposed(type = "entity", label = "Camera")
FirstPersonPlayer.camera = nil

local EYES_BELOW_TOP = 0.15
local STEEPEST_PITCH = math.rad(89)

function FirstPersonPlayer:OnStart()
    equip.Player(self.entity)
    local character = self.entity.character
    self.camera = self.camera or equip.Camera(self.entity)
    self.camera.parent = self.entity
    self.camera.worldPosition = character.center + vec3.up * (character.height / 2 - EYES_BELOW_TOP)
    self.pitch = 0
    self:OnEnable()
end

function FirstPersonPlayer:OnEnable()
    level.activeCamera = self.camera
    input.cursorCaptured = true
end

function FirstPersonPlayer:OnUpdate(dt: number)
    -- The body turns and the camera only nods, so that `forward` stays level.
    local look = controls.Look(self, dt)
    self.entity:Rotate(vec3.up, -look.x)
    self.pitch = math.clamp(self.pitch + look.y, -STEEPEST_PITCH, STEEPEST_PITCH)
    self.camera.rotation = quat.FromEuler(self.pitch, 0, 0)

    self.entity.character:Move(controls.Walk(self, self.entity.forward))
    if self.input:FindAction("Jump"):WasPressedThisFrame() and self:CanJump() then
        self:Jump()
    end
end

function FirstPersonPlayer:CanJump(): boolean
    return self.entity.character.grounded
end

function FirstPersonPlayer:Jump()
    local character = self.entity.character
    character:Jump(controls.JumpSpeed(character, self.jumpHeight))
end

return FirstPersonPlayer
