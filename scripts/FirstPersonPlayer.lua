-- Walks, jumps, climbs and looks about through its own eyes.
local controls = require("standard/controls")
local equip = require("standard/equip")
local motion = require("standard/motion")

local FirstPersonPlayer = {}

-- Metres a second.
---@exposed(min = 0, label = "Speed")
FirstPersonPlayer.speed = 4

---@exposed(min = 0, label = "Sprinting speed")
FirstPersonPlayer.sprintSpeed = 7

-- In metres.
---@exposed(min = 0, label = "Jump height")
FirstPersonPlayer.jumpHeight = 1.2

-- Metres a second, on a block map's ladders.
---@exposed(min = 0, label = "Climbing speed")
FirstPersonPlayer.climbSpeed = 2

-- Jump rises, and Q or the pad's B sinks.
---@exposed(label = "Flying")
FirstPersonPlayer.flying = false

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
    local forehead = math.min(EYES_BELOW_TOP, character.height / 6)
    self.camera.preciseWorldPosition = precise.Add(character.preciseCenter, vec3.up * (character.height / 2 - forehead))
    -- A small character comes near enough to walls to see through them.
    if self.camera.camera and forehead < EYES_BELOW_TOP then
        self.camera.camera.near = math.min(self.camera.camera.near, forehead / 2)
    end
    self.pitch = 0
    self:OnEnable()
end

function FirstPersonPlayer:OnEnable()
    level.activeCamera = self.camera
    input.cursorCaptured = true
end

function FirstPersonPlayer:OnDisable()
    motion.Drop(self)
end

function FirstPersonPlayer:OnDestroy()
    motion.Drop(self)
end

function FirstPersonPlayer:OnUpdate(dt: number)
    -- The body turns and the camera only nods, so that `forward` stays level.
    local look = controls.Look(self, dt)
    self.entity:Rotate(vec3.up, -look.x)
    self.pitch = math.clamp(self.pitch + look.y, -STEEPEST_PITCH, STEEPEST_PITCH)
    self.camera.rotation = quat.FromEuler(self.pitch, 0, 0)

    motion.Update(self, controls.Walk(self, self.entity.forward))
end

function FirstPersonPlayer:CanJump(): boolean
    return self.entity.character.grounded
end

function FirstPersonPlayer:Jump()
    local character = self.entity.character
    character:Jump(controls.JumpSpeed(character, self.jumpHeight))
end

return FirstPersonPlayer
