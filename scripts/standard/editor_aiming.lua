-- Which cells the block editor's crosshair means, the ghost that shows it, and keeping blocks off the player.
local aiming = {}

local FREE, REFUSED, OUTLINE = color(1, 1, 1, 0.6), color(1, 0.1, 0.1, 0.5), color(1, 0.85, 0.2)
local AXES = { vec3.right, vec3.up, vec3.back }
local HIGHEST_LIFT = 64

-- The cell of the block under the crosshair, and the empty one where a new block would go. Either may be nil.
function aiming.Cells(editor): (Vec3?, Vec3?)
    local map, camera = editor.blocks, level.activeCamera
    if not camera then
        return nil, nil
    end
    local origin, direction, side = camera.preciseWorldPosition, camera.forward, math.abs(editor.map.worldScale.y)
    local hit = map:Pick(origin, direction, editor.reach * side)
    if hit then
        return hit.cell, if map:Get(hit.before) then nil else hit.before
    end

    -- With no block there, it builds on the plane that the map stands on.
    local from = editor.map:WorldToLocal(origin)
    local step = (editor.map:WorldToLocal(precise.Add(origin, direction)) - from):Normalized()
    local distance = -from.y / step.y
    if distance > 0 and distance <= editor.reach then
        local cell = map:CellAt(editor.map:LocalToWorld((from + step * distance):WithY(0.5)))
        return nil, if map:Get(cell) then nil else cell
    end
    return nil, nil
end

-- The block in a cell, or else under the crosshair.
function aiming.Block(editor, cell: Vec3?): any
    local at = cell or aiming.Cells(editor)
    return at and editor.blocks:Get(at)
end

local function wouldTrap(editor, cell: Vec3, name: string): boolean
    local collider = name:split(".")[3]
    if collider == "none" or collider == "ladder" or not editor.entity.character then
        return false
    end
    local size, rotation = editor.map.worldScale:Abs() * 0.98, editor.map.worldRotation
    return table.find(physics:OverlapBox(editor.blocks:CenterOf(cell), size, { rotation = rotation }), editor.entity) ~= nil
end

-- Why a block cannot go in a cell, or nil if it can.
function aiming.Refusal(editor, cell: Vec3, name: string): string?
    if math.min(cell.x, cell.y, cell.z) < 0 then
        return "The map ends here: its cells count from 0"
    end
    return if wouldTrap(editor, cell, name) then "You are in the way" else nil
end

-- An undo can put a block back where the player now is, who then goes on top.
function aiming.LiftOut(editor, cell: Vec3)
    local entity, block = editor.entity, editor.blocks:Get(cell)
    if not (block and wouldTrap(editor, cell, block.name)) then
        return
    end
    local character, step = entity.character, vec3.up * math.abs(editor.map.worldScale.y) / 4
    for _ = 1, HIGHEST_LIFT * 4 do
        local touched = physics:OverlapCapsule(character.preciseCenter, character.radius * 0.9, character.height * 0.95)
        if not (table.find(touched, editor.map) or table.find(touched, block.entity or editor.map)) then
            return
        end
        entity.body:Teleport(precise.Add(entity.preciseWorldPosition, step))
    end
end

local function outline(editor, cell: Vec3)
    local middle = editor.map:WorldToLocal(editor.blocks:CenterOf(cell))
    for index, along in AXES do
        local first, second = AXES[index % 3 + 1], AXES[(index + 1) % 3 + 1]
        for _, across in { first + second, first - second, second - first, -first - second } do
            local from = middle + (across - along) / 2
            level:DrawLine(editor.map:LocalToWorld(from), editor.map:LocalToWorld(from + along), OUTLINE)
        end
    end
end

function aiming.Hide(editor)
    if editor.ghost and editor.ghost.valid then
        editor.ghost:Destroy()
    end
    editor.ghost = nil
end

function aiming.Show(editor)
    local name, aimed, target = editor.bar[editor.slot], aiming.Cells(editor)
    if not (editor.ghost and editor.ghost.valid and editor.ghost.name == name) then
        aiming.Hide(editor)
        editor.ghost = editor.blocks:SpawnModel(name)
        editor.ghost:SetParent(editor.map, false)
        editor.ghost:AddComponent("MESH_SHADOWS", { mode = "NONE" })
    end
    local ghost = editor.ghost
    ghost.visible = target ~= nil
    if target then
        ghost.preciseWorldPosition, ghost.worldRotation = editor.blocks:PreciseCenterOf(target), editor.blocks:RotationOf(editor.turns)
        if ghost.material then
            ghost.material.color = if aiming.Refusal(editor, target, name) then REFUSED else FREE
        end
    end
    if aimed then
        outline(editor, aimed)
    end
end

return aiming
