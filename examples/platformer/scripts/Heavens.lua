-- Goes along with the camera, so that the stars and the moon never come nearer.
local Heavens = {}

---@exposed(type = "entity")
Heavens.camera = nil

function Heavens:OnLateUpdate()
    self.entity.position = self.camera.position
end

return Heavens
