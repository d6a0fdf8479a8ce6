-- Has its spot throw the pattern of a round window.
local RoseWindow = {}

---@exposed(type = "int", min = 3, max = 24)
RoseWindow.petals = 12

local SIZE = 96

-- `x` and `y` run from -1 to 1.
local function brightness(x: number, y: number, petals: number): number
    local radius = math.sqrt(x * x + y * y)
    local across = math.abs(math.sin(math.atan2(y, x) * petals / 2))
    local inPetal = math.min(radius - 0.3, 0.7 + 0.28 * across - radius, (across - 0.35) * radius / 4)
    -- A ramp, where a step would show the pixels.
    return math.clamp(math.max(inPetal, 0.22 - radius) * 30, 0, 1)
end

function RoseWindow:OnStart()
    local values: { number } = {}
    for row = 0.5, SIZE do
        for column = 0.5, SIZE do
            table.insert(values, brightness(2 * column / SIZE - 1, 2 * row / SIZE - 1, self.petals))
        end
    end

    local light = self.entity.light
    if light then
        light:SetMaskPixels(SIZE, values)
    end
end

return RoseWindow
