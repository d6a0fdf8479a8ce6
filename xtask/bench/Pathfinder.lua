-- Finds a way of 130 m among 300 walls in each frame. With REBAKES, the floor moves first, so every tile is new.
local Pathfinder = {}

function Pathfinder:OnStart()
    self.floor = level:SpawnPrimitive("box", { position = vec3(0, -0.5, 0), scale = vec3(100, 1, 100), motion = "static" })
    for _ = 1, 300 do
        local position, rotation = vec3(math.random(-42, 42), 1.5, math.random(-42, 42)), quat.FromEuler(0, math.random() * 6, 0)
        level:SpawnPrimitive("box", { position = position, rotation = rotation, scale = vec3(4, 3, 0.5), motion = "static" })
    end
end

function Pathfinder:OnUpdate()
    if REBAKES then
        self.floor.position = vec3(time.frame % 2, -0.5, 0)
    end
    assert(nav:FindPath(vec3(-46, 0, -46), vec3(46, 0, 46)), "there is no path")
end

return Pathfinder
