-- Swings round behind its target, with a level horizon, and keeps out of the ground.
local ChaseCamera = {}

---@exposed(type = "entity")
ChaseCamera.target = nil

---@exposed(min = 2, max = 50)
ChaseCamera.distance = 11

---@exposed(min = 1, max = 50)
ChaseCamera.height = 4.4

function ChaseCamera:OnStart()
    self.yaw = self.target.rotation:ToEuler().y
    -- How far the player has turned the view. It starts from the boat's quarter.
    self.turn = -0.35
    self.look = self.input:FindAction("Look")
    self:OnLateUpdate(0)
end

function ChaseCamera:OnLateUpdate(dt)
    local drag = if input:IsDown("mouse/left") then input.mouseMotion.x * 0.005 else 0
    self.turn -= drag + self.look:ReadVector2().x * 2 * dt
    self.turn *= math.exp(-0.05 * self.target.body.velocity:WithY(0):Length() * dt)

    local behind = (self.target.rotation:ToEuler().y - self.yaw + math.pi) % (2 * math.pi) - math.pi
    self.yaw += behind * (1 - math.exp(-2 * dt))

    local focus = self.target.drawnPosition:WithY(self.height * 0.75)
    local place = focus + quat.FromAxisAngle(vec3.up, self.yaw + self.turn) * vec3.back * self.distance
    local ground = level.terrain:GetHeight(place.x, place.z) or 0
    self.entity.position = place:WithY(math.max(self.height, ground + 2))
    self.entity:LookAt(focus)
end

return ChaseCamera
