-- Sets one cell in each frame, and checks with a ray that it collides at once.
local Builder = {}

function Builder:OnUpdate()
    local map = level.blockMap
    local size = self.size or map.size
    local cell = vec3(math.random(0, size.x - 1), size.y - 1, math.random(0, size.z - 1))
    self.size = size
    map:Set(cell, if time.frame % 2 == 0 then "bench.stone.full" else "bench.stairs.wedge", { ry = time.frame })
    local hit = physics:Raycast(map:CenterOf(cell) + vec3.up, vec3.down, 2)
    -- The player may be standing on it.
    assert(hit and (hit.cell == cell or hit.entity.name == "Player"), "the block does not collide")
end

return Builder
