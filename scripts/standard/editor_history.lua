-- The block editor's changes to a map, kept so that they can be undone.
local history = {}

-- What is in a cell. An empty one has nil.
type Content = { name: string, turns: { [string]: number } }
type Edit = { cell: Vec3, before: Content?, after: Content? }
-- `saved` is the last edit that the file has.
type History = { done: { Edit }, undone: { Edit }, saved: Edit?, hasForgotten: boolean }

local MOST_EDITS = 2000

function history.New(): History
    return { done = {}, undone = {}, hasForgotten = false }
end

function history.Content(map: BlockMap, cell: Vec3): Content?
    local block = map:Get(cell)
    return block and { name = block.name, turns = { rx = block.rx, ry = block.ry, rz = block.rz } }
end

local function put(map: BlockMap, cell: Vec3, content: Content?)
    if content then
        map:Set(cell, content.name, content.turns)
    else
        map:Clear(cell)
    end
end

-- Each of these three gives the cell that it changed.
function history.Change(edits: History, map: BlockMap, cell: Vec3, content: Content?): Vec3
    local before = history.Content(map, cell)
    put(map, cell, content)
    table.insert(edits.done, { cell = cell, before = before, after = content })
    table.clear(edits.undone)
    if #edits.done > MOST_EDITS then
        table.remove(edits.done, 1)
        edits.hasForgotten = true
    end
    return cell
end

local function replay(map: BlockMap, from: { Edit }, to: { Edit }, isBack: boolean): Vec3?
    local edit = from[#from]
    if not edit then
        return nil
    end
    put(map, edit.cell, if isBack then edit.before else edit.after)
    table.insert(to, edit)
    table.remove(from)
    return edit.cell
end

function history.Undo(edits: History, map: BlockMap): Vec3?
    return replay(map, edits.done, edits.undone, true)
end

function history.Redo(edits: History, map: BlockMap): Vec3?
    return replay(map, edits.undone, edits.done, false)
end

function history.MarkSaved(edits: History)
    edits.saved, edits.hasForgotten = edits.done[#edits.done], false
end

function history.IsSaved(edits: History): boolean
    return edits.saved == edits.done[#edits.done] and not edits.hasForgotten
end

return history
