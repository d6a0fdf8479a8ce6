local yard = require("yard")

local Tests = {}

local function lit(keys: { [string]: any }, pose: any?): (BlockMap, Entity)
    local map = yard.Empty(pose)
    for key, value in keys do
        map:SetKey(key, value)
    end
    map.entity:AddComponent("SCRIPT", { script = "BlockLighting" })
    return map, map.entity:Find("Sun")
end

function Tests:TestTheSunIsMirroredAndTurnsWithTheMap()
    local keys = { sun = { direction = { x = 0, y = "3", z = 4 }, color = "#FF0000" } }
    local _, sun = lit(keys)
    test:Near(-sun.forward, vec3(0, 0.6, -0.8))
    test:Equal(sun.light.color, color.red)
    test:True(sun.light.castsShadows)

    _, sun = lit(keys, { rotation = quat.FromEuler(0, math.pi / 2, 0) })
    test:Near(-sun.forward, vec3(-0.8, 0.6, 0))
end

function Tests:TestFogComesAndGoesWithItsKey()
    local map = lit({ fog = { density = "0.02", color = "#0000FF" }, ambient = "#FF0000" })
    test:Equal(graphics:Get("fog.mode"), "EXP2")
    test:Near(graphics:Get("fog.density"), 0.02)
    test:Near(graphics:Get("clearColor"), color.blue)
    test:Near(graphics:Get("ambientColor"), color(1, 0.35, 0.35))
    map:SetKey("fog", nil)
    test:Step(61)
    test:Equal(graphics:Get("fog"), nil)
end

function Tests:TestMalformedKeysGiveDaylight()
    local odd = { direction = { x = "nan", y = "1e99", z = {} }, color = 7, density = "thick" }
    for _, value in { 5, "#12", true, { 1, 2 }, odd, { direction = "up", density = -1, color = "#GGGGGG" } } do
        local _, sun = lit({ sun = value, fog = value, ambient = value })
        test:True(sun.forward.y < -0.5, "it shines down")
        test:Equal(sun.light.color, color.white)
        test:Equal(graphics:Get("fog"), nil)
    end
end

return Tests
