-- Lights the level by the `sun`, `ambient` and `fog` of its entity's block map, and follows changes to them.
local BlockLighting = {}

-- The least light on any side. Most maps have a black `ambient`, because their own game bakes its light.
---@exposed(min = 0, max = 1, label = "Fill light")
BlockLighting.fill = 0.35

-- Behind a map with no fog, or with a black one.
---@exposed(type = "color", label = "Sky")
BlockLighting.sky = color(0.3, 0.55, 0.9)

local USUAL_SUN = vec3(0.35, 0.8, -0.45)
-- Of a lamp that shows a surface's own colour.
local FULL_ENERGY = math.pi
local SECONDS_BETWEEN_LOOKS = 1

-- A map's keys can hold anything. Each of these three gives nil for what it cannot read.
local function field(owner: any, key: string): any
    return if type(owner) == "table" then owner[key] else nil
end

local function numberIn(owner: any, key: string): number?
    local number = tonumber(field(owner, key))
    return if number and math.abs(number) < 1e9 then number else nil
end

local function colorIn(owner: any, key: string): Color?
    local code = field(owner, key)
    local digits = type(code) == "string" and code:match("^#?(%x%x%x%x%x%x)")
    return if digits then color.FromHex(`#{digits}`) else nil
end

local function read(keys: any): { [string]: any }
    local direction = field(keys.sun, "direction")
    local toSun = vec3(numberIn(direction, "x") or 0, numberIn(direction, "y") or 0, numberIn(direction, "z") or 0)
    return {
        -- The map's frame is left-handed.
        toSun = (if toSun:Length() > 1e-6 then toSun else USUAL_SUN):Normalized() * vec3(1, 1, -1),
        sunColor = colorIn(keys.sun, "color") or color.white,
        ambient = colorIn(keys, "ambient") or color.black,
        fogDensity = math.max(numberIn(keys.fog, "density") or 0, 0),
        fogColor = colorIn(keys.fog, "color") or color.black,
    }
end

function BlockLighting:OnStart()
    assert(self.entity.blockMap, "BlockLighting needs a BLOCK_MAP on its entity")
    self.sun = level:SpawnLight("sun", { name = "Sun", parent = self.entity })
    self.sun.light.castsShadows = true
    -- Under an even light alone, all shaded sides would look like one.
    self.bounce = level:SpawnLight("sun", { name = "Bounce", parent = self.entity })
    self.bounce.light.castsShadows = false
    self.shown = {}
    self:Follow()
    self:Every(SECONDS_BETWEEN_LOOKS, "Follow", { unscaled = true })
end

-- It writes only after a change, so that what other scripts have set stays.
function BlockLighting:Follow()
    local map = self.entity.blockMap
    local wanted = if map then read(map.keys) else self.shown
    for key, value in wanted do
        if self.shown[key] ~= value then
            self:Show(wanted)
            return
        end
    end
end

function BlockLighting:Show(wanted: { [string]: any })
    local fill, ambient, fog, toSun = self.fill, wanted.ambient, wanted.fogColor, wanted.toSun
    self.sun.rotation = quat.FromTo(vec3.back, toSun)
    self.sun.light.color = wanted.sunColor
    self.sun.light.energy = FULL_ENERGY * (1 - fill * 0.75)
    self.bounce.rotation = quat.FromTo(vec3.back, vec3(-toSun.x, 0.1, -toSun.z))
    self.bounce.light.energy = FULL_ENERGY * fill * 0.6
    graphics:Set("ambientColor", color(math.max(ambient.r, fill), math.max(ambient.g, fill), math.max(ambient.b, fill)))

    local hasFog = wanted.fogDensity > 0
    if hasFog then
        graphics:Set("fog", { mode = "EXP2", density = wanted.fogDensity, color = fog })
    elseif (self.shown.fogDensity or 0) > 0 then
        graphics:Set("fog", false)
    end
    graphics:Set("clearColor", if hasFog and fog ~= color.black then fog else self.sky)
    self.shown = wanted
end

function BlockLighting:OnDestroy()
    for _, lamp in { self.sun, self.bounce } do
        if lamp.valid then
            lamp:Destroy()
        end
    end
end

return BlockLighting
