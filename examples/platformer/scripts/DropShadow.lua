-- A dark spot straight below the target, which shows where a jump will land.
local DropShadow = {}

---@exposed(type = "entity")
DropShadow.target = nil

local REACH = 12 -- metres

function DropShadow:OnStart()
    self.entity.material.color = color(0, 0, 0.02, 0.5)
end

function DropShadow:OnLateUpdate()
    local from = self.target.drawnPosition + vec3.up * 0.5
    local hit = physics:Raycast(from, vec3.down, REACH, { exclude = self.target })
    self.entity.visible = hit ~= nil
    if hit then
        self.entity.position = hit.point + vec3.up * 0.045
        self.entity.scale = vec3.one * (1 - 0.6 * hit.distance / REACH)
    end
end

return DropShadow
