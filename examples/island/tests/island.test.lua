local Tests = {}

local function load()
    test:Load()
    return level:ByName("Boat")
end

local function setHour(hour)
    level:ByName("Day"):GetBehavior("Day").hour = hour
    test:Step(2)
end

local function hold(key, frames)
    test:Press(key)
    test:Step(frames)
    test:Release(key)
end

local function onLand(x, z)
    return vec3(x, level.terrain:GetHeight(x, z), z)
end

function Tests:TestTheBoatRidesTheWaves()
    local boat = load()
    test:Step(120)
    local low, high, tilt = math.huge, -math.huge, 0
    for _ = 1, 60 do
        test:Step(6)
        local place = boat.position
        test:Near(place.y, level.water:GetHeight(place.x, place.z), 0.35)
        low, high = math.min(low, place.y), math.max(high, place.y)
        tilt = math.max(tilt, boat.up:Angle(vec3.up))
    end
    test:True(high - low > 0.1, "it rises and falls")
    test:True(tilt > math.rad(1) and tilt < math.rad(20), `it tilts, by {math.deg(tilt)} degrees`)
end

function Tests:TestItSteersWithAWakeAndTheCameraFollows()
    local boat = load()
    boat.body:Teleport(vec3(0, 0, 300), quat.identity)
    hold("w", 480)
    test:Near(boat:GetBehavior("Boat").speed, 10, 2)
    test:True(boat:Find("Wake"):GetParticles().emitted > 100, "it leaves a wake")
    test:True(boat:WorldToLocal(level.activeCamera.position).z > 8, "the camera is astern")
    hold("d", 60)
    test:True(boat.forward.x > 0.4 and boat.up.y > 0.9, `it has turned to starboard: {boat.forward}`)
end

function Tests:TestItRunsAgroundAndPushesOff()
    local boat = load()
    boat.body:Teleport(vec3(46, 0, 120), quat.identity)
    hold("w", 900)
    test:Near(boat.body.velocity:Length(), 0, 0.5)
    test:Equal(level.terrain:GetLayer(boat.position.x, boat.position.z), "Sand")
    test:Equal(gui:Find("Hint").text, "Aground! Hold S to push off")
    hold("s", 300)
    test:True(not boat:GetBehavior("Boat").aground and boat.buoyancy.submerged > 0.1, "it is afloat again")
end

function Tests:TestALapCanBeSailed()
    local boat = load()
    test:Press("w")
    for index = 1, 8 do
        local buoy = level:ByName(`Buoy{index}`)
        while not buoy:GetBehavior("Buoy").lit do
            test:True(time.elapsed < 120, `stuck at {boat.position}, on the way to {buoy.name}`)
            local side = boat:WorldToLocal(buoy.position):Normalized().x
            hold(if side > 0 then "d" else "a", 1 + math.abs(side) * 10 // 1)
            test:Step(5)
        end
    end
    test:Equal(gui:Find("Buoys").text, "Buoys 8 / 8")
    test:Near(store:Get("best"), 70, 25)
    test:Release("w")
    test:Step(500)
    test:Equal(level:ByName("Buoy3"):GetBehavior("Buoy").lit, false)
end

function Tests:TestLampsComeOnAtNight()
    load()
    local lantern, beams = level:ByName("Lantern").light, level:ByName("Beams")
    setHour(12)
    local exposure = graphics:Get("postProcessing.exposure")
    test:True(level:ByName("Sun").forward.y < -0.7 and lantern.energy == 0 and not beams.visible)
    setHour(0)
    test:True(level:ByName("Sun").forward.y > 0.7 and lantern.energy > 0 and beams.visible)
    test:True(level:ByName("Moon").light.energy > 0 and graphics:Get("postProcessing.exposure") > exposure)
end

function Tests:TestAKeyHurriesTheDay()
    load()
    setHour(23.05)
    hold("t", 60)
    test:Equal(gui:Find("Clock").text, "01:00")
end

function Tests:TestAPathLeadsOverTheLand()
    load()
    local from, to = onLand(46, 30), onLand(-42, 30)
    local path = nav:FindPath(from, to)
    test:True(path, "there is a way from the east beach to the west")
    test:Near(path[1], from, 0.5)
    test:Near(path[#path], to, 0.5)
    for _, point in path do
        test:Near(point, onLand(point.x, point.z), 0.5)
    end
end

return Tests
