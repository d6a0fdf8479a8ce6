local Extra = {}

function Extra:OnUpdate(dt)
    self.frames = (self.frames or 0) + 1
end

return Extra
