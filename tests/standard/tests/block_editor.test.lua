local stage = require("stage")
local yard = require("yard")

local Tests = {}

local RAMP = "u.ramp.wedge"
-- From eyes at 0.5 m, looking 20° down meets the floor 1.37 m ahead.
local AHEAD, DOWNWARDS = vec3(3, 1, 2), vec2(0, -20 / 0.15)

local function tap(...: string)
    for _, control in { ... } do
        test:Tap(control)
        test:Step()
    end
end

-- A player in cell (3, 1, 1) with the editor open.
local function editing(): (any, BlockMap, Entity)
    local map = yard.Floored()
    map:SetKey("palette", { yard.STONE, 7, "", RAMP })
    local hero = yard.Hero(yard.SMALL, "FirstPersonPlayer", "BlockEditor")
    hero.body:Teleport(vec3(3.5, 1, -1.5))
    test:MoveMouse(DOWNWARDS)
    test:Step(5)
    tap("tab")
    return hero:GetBehavior("BlockEditor"), map, hero
end

function Tests:TestItLeavesNothingBehindWhenItIsClosed()
    local _, map, hero = editing()
    test:True(map.showsSpecial and gui:Find("editor.crosshair") and map.entity:Find(yard.STONE))
    stage.Hold("space", 30)
    test:Step(30)
    test:Near(hero.position.y, 3, 0.1, "it flies")
    tap("tab", "mouse/left", "mouse/right")
    test:Step(360)
    test:Near(hero.position.y, 1, 0.02)
    test:Equal({ map.showsSpecial, #map.entity.children, map:Count("*") }, { false, 0, 49 })
    test:True(not gui:Find("editor.crosshair") and not gui:Find("editor.plate").isVisible)
end

function Tests:TestKeysAndPadPlaceTurnRemoveUndoAndRedo()
    for _, keys in {
        { "2", "r", "t", "g", "mouse/left", "mouse/right", "z", "y" },
        { "pad/rightbumper", "pad/y", "pad/up", "pad/down", "pad/righttrigger", "pad/lefttrigger", "pad/left", "pad/right" },
    } do
        local _, map = editing()
        local slot, yaw, pitch, roll, place, remove, undo, redo = table.unpack(keys)
        tap(slot, yaw, pitch, pitch, roll, roll, roll)
        test:Near(map.entity:Find(RAMP).worldPosition, map:CenterOf(AHEAD))
        tap(place)
        local block = map:Get(AHEAD)
        test:Equal({ block.name, block.ry, block.rx, block.rz }, { RAMP, 1, 2, 3 })
        tap(remove)
        test:Equal(map:Get(AHEAD), nil)
        tap(undo)
        test:Equal(map:Get(AHEAD), block)
        tap(undo, undo)
        test:Equal(map:Count("*"), 49)
        tap(redo)
        test:Equal(map:Get(AHEAD), block)
    end
end

function Tests:TestItCopiesAndTurnsABlockFromInsideASpawnPoint()
    local editor, map = editing()
    map:Set(vec3(3, 1, 1), yard.SPAWN)
    map:Set(AHEAD, "t.crate.full", { ry = 3 })
    tap("v")
    test:Press("control")
    tap("r")
    test:Equal(map:Get(AHEAD).ry, 0)
    test:True(editor:Place(vec3(0, 1, 0)))
    test:Equal({ map:Get(vec3(0, 1, 0)).name, map:Get(vec3(0, 1, 0)).ry }, { "t.crate.full", 3 })
end

function Tests:TestThePickerFillsTheSlotByMouseAndByKeys()
    local editor, map = editing()
    map:Set(vec3(0, 1, 0), "v.pane.full")
    tap("e")
    test:Click(gui:Find("editor.theme.v"))
    test:Click(gui:Find("editor.block.v.pane.full"))
    test:Step()
    test:Equal({ map.keys.palette[1], gui.modal == nil, map:Count("*") }, { "v.pane.full", true, 50 })
    tap("pad/x", "pad/left", "pad/a")
    test:True(gui.modal and not gui:Find("editor.block.v.pane.full"), "another theme is shown")
    tap("e")
    test:True(editor.isOpen and not gui.modal)
end

function Tests:TestItNeverWallsThePlayerIn()
    local editor, map, hero = editing()
    test:Equal(editor:Place(vec3(3, 1, 1)), false)
    test:Equal(editor:Place(vec3(-1, 1, 1)), false)
    editor:Place(AHEAD)
    editor:Remove(AHEAD)
    hero.body:Teleport(vec3(3.5, 1, -2.5))
    editor:Undo()
    test:Step(5)
    test:Equal(map:CellAt(hero.character.center), AHEAD + vec3.up)
end

function Tests:TestAnEmptyMapIsBuiltFromTheGround()
    local map = yard.Empty({ position = vec3(4, 4, 4), rotation = quat.FromEuler(0, 1, 0), scale = vec3.one / 2 })
    yard.Hero(yard.SMALL, "BlockSpawn", "FirstPersonPlayer", "BlockEditor")
    test:MoveMouse(DOWNWARDS)
    tap("tab", "mouse/left")
    test:Equal({ map:Count("*"), map:Find("plain.block.full")[1].y }, { 1, 0 })
end

function Tests:TestSavingShowsWhereItWentOrWhyNot()
    local editor = editing()
    test:Equal(editor:Save("maps/yard.json"), "maps/yard.json")
    test:Equal(gui:Find("editor.notice").text, "Saved to maps/yard.json")
    local path, problem = editor:Save("yard.txt")
    test:True(path == nil and problem:find("no name for a map"))
    test:Equal(gui:Find("editor.notice").text, `Not saved: {problem}`)
end

return Tests
