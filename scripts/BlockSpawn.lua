-- Stands its character on a spawn point of a block map. After a fall it does so again, with the message "respawn".
local BlockSpawn = {}

-- The blocks that mark spawn points. `*` stands for any text.
---@exposed(label = "Spawn blocks")
BlockSpawn.pattern = "SPECIAL.spawn-*"

-- If empty, the level's oldest.
---@exposed(type = "entity", label = "Map")
BlockSpawn.map = nil

-- How many cells below the map it is put back.
---@exposed(min = 1, label = "Deepest fall")
BlockSpawn.fallDepth = 10

-- In a map with more blocks, only some columns are searched.
local MOST_SEARCHED = 20000
local DEEPEST_DROP, FARTHEST_VIEW, SMALLEST_GROUND = 32, 6, 16

local function isSolid(map: BlockMap, cell: Vec3): boolean
    local block = map:Get(cell)
    return block ~= nil and block.collider ~= "none" and block.collider ~= "ladder"
end

local function hasRoom(map: BlockMap, cell: Vec3, height: number): boolean
    for up = 0, math.min(math.ceil(height), DEEPEST_DROP) - 1 do
        if isSolid(map, cell + vec3.up * up) then
            return false
        end
    end
    return true
end

-- The lowest free cell under a spawn point, or nil if that hangs over nothing.
local function landing(map: BlockMap, cell: Vec3): Vec3?
    for down = 1, DEEPEST_DROP do
        if isSolid(map, cell - vec3.up * down) then
            return cell - vec3.up * (down - 1)
        end
    end
    -- The level may have a floor of its own.
    local hit = physics:Raycast(map:CenterOf(cell), vec3.down, DEEPEST_DROP)
    return if hit and not hit.entity.character then cell else nil
end

-- One at random, of those with a floor and with room, and its block's `ry`.
local function spawnPoint(map: BlockMap, pattern: string, height: number): (Vec3?, number?)
    local cells = map:Find(pattern)
    for left = #cells, 1, -1 do
        local index = math.random(left)
        local cell = landing(map, cells[index])
        if cell and hasRoom(map, cell, height) then
            return cell, map:Get(cells[index]).ry
        end
        cells[index] = cells[left]
    end
    return nil, nil
end

local function searchedCells(map: BlockMap): { Vec3 }
    if map:Count("*") <= MOST_SEARCHED then
        return map:Find("*")
    end
    local cells, size = {}, map.size
    for column = 0, 80 do
        local foot = (size * vec3(column % 9 + 0.5, 0, column // 9 + 0.5) / 9):Floor()
        local top = map:Pick(map:CenterOf(foot:WithY(size.y)), -map.entity.up, 1e6)
        for down = 0, if top then DEEPEST_DROP else -1 do
            table.insert(cells, top.cell - vec3.up * down)
        end
    end
    return cells
end

-- The free cell on top of a block that is nearest the middle, and of those the highest.
local function nearMiddle(map: BlockMap, height: number): Vec3?
    local middle, best, least = (map.size - vec3.one) / 2, nil, math.huge
    for _, cell in searchedCells(map) do
        local distance = (cell - middle):WithY(0):Length() - cell.y / 1000
        local block = distance < least and map:Get(cell)
        if block and block.theme ~= "SPECIAL" and isSolid(map, cell) and hasRoom(map, cell + vec3.up, height) then
            best, least = cell + vec3.up, distance
        end
    end
    return best
end

-- Puts a slab under a map that has nothing to stand on, and gives the cell in its middle. It is no part of the map.
local function layGround(map: BlockMap): Vec3
    local size = map.size:Max(vec3.one * SMALLEST_GROUND):WithY(1)
    if not map.entity:Find("Ground") then
        local position = size * vec3(0.5, -0.5, -0.5)
        level:SpawnPrimitive("box", { name = "Ground", parent = map.entity, position = position, scale = size, motion = "static", color = color(0.2, 0.23, 0.26) })
    end
    return (size / 2):Floor()
end

-- The way that a spawn point was turned. Else along the axis that has the longest walk, and leads to the middle.
local function bestYaw(map: BlockMap, cell: Vec3, ry: number?): number
    local inwards = (map.size / 2 - cell):WithY(0):Normalized()
    local best, most = vec3.back, -math.huge
    for index, step in { vec3.back, vec3.right, vec3.forward, vec3.left } do
        local ahead, walk = cell + step, 0
        while walk < FARTHEST_VIEW and not isSolid(map, ahead) and isSolid(map, ahead + vec3.down) do
            ahead, walk = ahead + step, walk + 1
        end
        local merit = walk + step:Dot(inwards) * FARTHEST_VIEW / 2 - (if isSolid(map, cell + step) then FARTHEST_VIEW else 0)
        if walk > 0 and ry ~= 0 and ry == index - 1 then
            merit = math.huge
        end
        if merit > most then
            best, most = step, merit
        end
    end
    local direction = map:CenterOf(cell + best) - map:CenterOf(cell)
    return math.atan2(-direction.x, -direction.z)
end

function BlockSpawn:OnStart()
    if not self.entity.character then
        self.entity:AddComponent("CHARACTER")
    end
    assert(self:Map(), "BlockSpawn needs a BLOCK_MAP in the level")
    self:Spawn()
    self:Every(0.25, "CatchFall")
end

function BlockSpawn:Map(): BlockMap?
    return if self.map then self.map.valid and self.map.blockMap or nil else level.blockMap
end

function BlockSpawn:CatchFall()
    local map = self:Map()
    if map and map:CellAt(self.entity.worldPosition).y < -self.fallDepth then
        self:Spawn()
        self.entity:SendMessage("respawn")
    end
end

function BlockSpawn:Spawn()
    local map, entity, character = self:Map(), self.entity, self.entity.character
    local side = math.abs(map.entity.worldScale.y)
    local height = character.height / side
    local spawn, ry = spawnPoint(map, self.pattern, height)
    local cell = spawn or nearMiddle(map, height) or layGround(map)

    local center = precise.Add(map:PreciseCenterOf(cell), vec3.up * (character.height - side) / 2)
    local place = precise.Add(center, precise.Offset(character.preciseCenter, entity.preciseWorldPosition))
    entity.body:Teleport(place, quat.FromEuler(0, bestYaw(map, cell, ry), 0))
    character.velocity = vec3.zero
end

return BlockSpawn
