-- Widens a camera's view in a window narrower than 16:9. So the sides stay in it, and in line with the screens.
local KeepWidth = {}

local ASPECT = 16 / 9

function KeepWidth:OnStart()
    self.slope = math.tan(self.entity.camera.fov / 2)
end

function KeepWidth:OnUpdate()
    local size = input.windowSize
    local narrowness = math.clamp(ASPECT * size.y / math.max(size.x, 1), 1, 4)
    self.entity.camera.fov = 2 * math.atan(self.slope * narrowness)
end

return KeepWidth
