-- Turns the sun, the moon and the stars, and opens the exposure as the light goes.
-- It publishes `game.state.hour`, and `game.state.night`, which goes from 0 by day to 1 in the dark.
local Day = {}

---@exposed(min = 0, max = 24)
Day.hour = 15.5

---@exposed(min = 10, label = "Seconds in a day")
Day.length = 360

---@exposed(type = "entity")
Day.sun = nil

---@exposed(type = "entity")
Day.moon = nil

---@exposed(type = "entity")
Day.disc = nil

---@exposed(type = "entity")
Day.stars = nil

local HURRY = 30
local LATITUDE = math.rad(40)
-- The sky turns about this, and the sun is at NOON at 12.
local POLE = vec3(0, math.sin(LATITUDE), -math.cos(LATITUDE))
local NOON = vec3(0, math.cos(LATITUDE), math.sin(LATITUDE))
-- The moon keeps low in the north-west, where its light glitters on the sea.
local MOONRISE, MOONSET = vec3(-0.75, 0.19, -0.63), vec3(-0.95, 0.3, 0)
local MOONLIGHT = color(0.5, 0.68, 1)

local function ramp(value, zero, one)
    local share = math.clamp((value - zero) / (one - zero), 0, 1)
    return share * share * (3 - 2 * share)
end

function Day:OnStart()
    self.hurry = self.input:FindAction("Hurry")
    self:OnUpdate(0)
end

function Day:OnUpdate(dt)
    local pace = if self.hurry:IsPressed() then HURRY else 1
    self.hour = (self.hour + dt * pace * 24 / self.length) % 24

    local sky = quat.FromAxisAngle(POLE, (12 - self.hour) / 12 * math.pi)
    local toSun = sky * NOON
    local night = ramp(toSun.y, 0.06, -0.18)
    game.state.hour, game.state.night = self.hour, night

    self.sun.rotation = quat.LookRotation(-toSun)
    self.sun.light.castsShadows = night < 1
    self.moon.rotation = quat.LookRotation(-MOONRISE:Slerp(MOONSET, (self.hour + 7) % 24 / 14))
    self.moon.light.energy = 0.07 * night
    self.moon.visible = night > 0
    self.stars.rotation = sky
    self.stars.visible = night > 0
    self.disc.material.color = color(0, 0, 0, night ^ 2)
    self.disc.material.emission = color(1, 1, 0.9)
    self.stars.material.color = color(0, 0, 0, night ^ 3)
    self.stars.material.emission = color(0.5, 0.55, 0.7)

    local dusk = ramp(toSun.y, 0.45, -0.1)
    graphics:Set("postProcessing.exposure", math.lerp(1.25, 4, dusk))
    graphics:Set("ambientColor", MOONLIGHT * (0.045 * dusk))
end

-- The sky is infinitely far, so it goes where the camera goes.
function Day:OnLateUpdate()
    self.moon.position = level.activeCamera.position
    self.stars.position = level.activeCamera.position
end

return Day
