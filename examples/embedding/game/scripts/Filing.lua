-- Drifts wherever the magnets pull it.
local Filing = {}

function Filing:OnUpdate(dt: number)
    self.entity:Translate(native.PullAt(self.entity.worldPosition) * dt)
end

return Filing
