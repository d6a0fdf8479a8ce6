-- What the keys, the mouse and the pad do in the block editor.
local aiming = require("standard/editor_aiming")
local screen = require("standard/editor_screen")

local keys = {}

-- With Control held, it turns the block under the crosshair.
local function turn(axis: string): (any) -> ()
    return function(editor)
        if not input:IsDown("control") then
            editor:Rotate(axis)
        elseif aiming.Block(editor) then
            editor:Rotate(axis, (aiming.Cells(editor)))
        end
    end
end

local function call(method: string): (any) -> ()
    return function(editor)
        editor[method](editor)
    end
end

local function slide(slots: number): (any) -> ()
    return function(editor)
        editor:Select(editor.slot + slots)
    end
end

local COMMANDS: { { controls: { string }, run: (any) -> () } } = {
    { controls = { "mouse/left", "pad/righttrigger" }, run = call("Place") },
    { controls = { "mouse/right", "pad/lefttrigger" }, run = call("Remove") },
    { controls = { "mouse/middle", "v", "pad/rightclick" }, run = call("Copy") },
    { controls = { "r", "pad/y" }, run = turn("y") },
    { controls = { "t", "pad/up" }, run = turn("x") },
    { controls = { "g", "pad/down" }, run = turn("z") },
    { controls = { "z", "pad/left" }, run = call("Undo") },
    { controls = { "y", "pad/right" }, run = call("Redo") },
    { controls = { "f" }, run = call("Fly") },
    { controls = { "f5" }, run = call("Save") },
    { controls = { "pad/leftbumper" }, run = slide(-1) },
    { controls = { "pad/rightbumper" }, run = slide(1) },
    { controls = { "e", "pad/x" }, run = screen.TogglePicker },
}

-- `lastPressed` has the taps that are shorter than a frame, but only one press of several.
local function wasPressed(editor, control: string): boolean
    local wasDown = editor.down[control]
    editor.down[control] = input:IsDown(control)
    return input.lastPressed == control or (editor.down[control] and wasDown == false)
end

-- What is held from before does nothing.
function keys.Forget(editor)
    editor.down, editor.hadCursor = {}, input.cursorCaptured
end

function keys.Obey(editor)
    -- The click that takes the cursor back is no edit.
    local hasMouse = editor.hadCursor or not input.cursorCaptured
    editor.hadCursor = input.cursorCaptured
    for _, command in COMMANDS do
        for _, control in command.controls do
            local isHeard = not gui.modal or (gui.modal == editor.picker and command.run == screen.TogglePicker)
            if wasPressed(editor, control) and isHeard and (hasMouse or control ~= "mouse/left") then
                command.run(editor)
            end
        end
    end

    local digit = tonumber((input.lastPressed or ""):match("^%d$"))
    local slot = digit and (digit - 1) % 10 + 1
    if slot and editor.bar[slot] then
        editor:Select(slot)
    elseif input.wheel ~= 0 and not gui.modal then
        editor:Select(editor.slot - math.sign(input.wheel))
    end
end

return keys
