-- The options screen's page of keys and buttons.
local rows = require("standard/options_rows")

local bindings = {}

local PARTS = { [1] = { "whole" }, [2] = { "positive", "negative" }, [4] = { "up", "down", "left", "right" } }
local PART_LABELS: { [string]: string } = { whole = "{action}", positive = "{action} +", negative = "{action} −" }
local CANCELS = { "escape", "pad/start" }
local CLASH_COLOR, USUAL_COLOR = "#ffb454", "#eef1f6"

type Description = { [string]: any }
-- One control of one binding. A plain binding has one part.
type Slot = { map: InputMap, action: InputAction, binding: number, part: number, button: Description }

local listening: Timer? = nil

local function keyOf(map: InputMap, action: InputAction): string
    return `{map.name}.{action.name}`
end

local function eachAction(visit: (InputMap, InputAction) -> ())
    for _, map in input.maps do
        for _, action in map.actions do
            visit(map, action)
        end
    end
end

function bindings.Restore()
    local chosen = store:Get("options.bindings", {})
    eachAction(function(map, action)
        local list = chosen[keyOf(map, action)]
        if list then
            action.bindings = list
        end
    end)
end

-- The maps of other levels keep their choices.
local function reset()
    local chosen = store:Get("options.bindings", {})
    eachAction(function(map, action)
        action:ResetBindings()
        chosen[keyOf(map, action)] = nil
    end)
    store:Set("options.bindings", if next(chosen) then chosen else nil)
end

local function partsOf(binding: any): { string }
    return if type(binding) == "table" then binding else { binding or "" }
end

local function controlIn(slot: Slot): string
    return partsOf(slot.action.bindings[slot.binding])[slot.part]
end

local function rebind(slot: Slot, control: string)
    local list, chosen = slot.action.bindings, store:Get("options.bindings", {})
    local parts = partsOf(list[slot.binding])
    parts[slot.part] = control
    list[slot.binding] = if #parts == 1 then control else parts
    slot.action.bindings = list
    chosen[keyOf(slot.map, slot.action)] = list
    store:Set("options.bindings", chosen)
end

-- A press cannot stand in for a stick, an axis or the mouse's motion.
local function isAnalog(control: string): boolean
    local side = control:match("^pad/left(.+)") or control:match("^pad/right(.+)") or control:match("^mouse/(.+)")
    return table.find({ "x", "y", "stick", "pull", "motion", "wheel" }, side or "") ~= nil
end

-- "pad/leftbumper" gives "Pad left bumper", and "arrowup" gives "Arrow up".
local function nameOf(control: string): string
    local words = control:gsub("(%a)/", "%1 "):gsub("^arrow", "arrow "):gsub("(left)(%a)", "%1 %2"):gsub("(right)(%a)", "%1 %2")
    local english = if #control == 1 then control:upper() else rows.Readable(words):gsub(" %a$", string.upper)
    return if control == "" then "–" else rows.Words(`control.{control}`, english)
end

-- Each slot's text and colour. A key that one map uses twice stands out.
local function looksOf(slots: { Slot }): { Description }
    local uses: { [string]: number }, looks = {}, {}
    for _, slot in slots do
        local use = `{slot.map.name} {controlIn(slot)}`
        uses[use] = (uses[use] or 0) + 1
    end
    for index, slot in slots do
        local control = controlIn(slot)
        local clashes = control ~= "" and not isAnalog(control) and uses[`{slot.map.name} {control}`] > 1
        looks[index] = { text = nameOf(control), color = if clashes then CLASH_COLOR else USUAL_COLOR }
    end
    return looks
end

function bindings.StopListening()
    if listening then
        listening:Cancel()
    end
end

local function listen(button: Control, slot: Slot, slots: { Slot })
    local background = button.background
    button:Set({ text = rows.Words("press", "Press a key…"), background = rows.ACCENT })
    listening = input:Capture(function(control)
        if not table.find(CANCELS, control) then
            rebind(slot, control)
        end
        button.background = background
        for index, look in looksOf(slots) do
            (gui:Find(slots[index].button.name) :: Control):Set(look)
        end
    end)
end

-- A row for the plain bindings, and one for each part of the composites. An unbound action gets an empty slot.
local function addRows(list: { Description }, slots: { Slot }, map: InputMap, action: InputAction)
    local all = if #action.bindings > 0 then action.bindings else { "" }
    for _, size in { 4, 2, 1 } do
        for part, partName in PARTS[size] do
            local buttons = {}
            for index, binding in all do
                if #partsOf(binding) == size then
                    local name = `options.binding.{keyOf(map, action)}.{index}.{partName}`
                    local slot: Slot = { map = map, action = action, binding = index, part = part, button = {} }
                    slot.button = rows.Button(name, "", function(button)
                        listen(button, slot, slots)
                    end)
                    slot.button.isEnabled = not isAnalog(controlIn(slot))
                    table.insert(buttons, slot.button)
                    table.insert(slots, slot)
                end
            end
            if #buttons > 0 then
                local args = { action = rows.Words(`action.{action.name}`, rows.Readable(action.name)) }
                local text = rows.Words(`part.{partName}`, PART_LABELS[partName] or `\{action} {partName}`, args)
                table.insert(list, rows.Row(text, { "50%", "50%" }, buttons))
            end
        end
    end
end

bindings.page = {
    name = "controls",
    IsNeeded = function()
        return #input.maps > 0
    end,
    Rows = function()
        local list, slots = { rows.Note(rows.Words("hint", "Choose one, and press its new key or button. Escape or Start keeps the old one.")) }, {}
        for _, map in input.maps do
            if #map.actions > 0 then
                local name = map.name:gsub("^@", "")
                table.insert(list, rows.Heading(rows.Words(`map.{name}`, rows.Readable(name))))
            end
            for _, action in map.actions do
                addRows(list, slots, map, action)
            end
        end
        for index, look in looksOf(slots) do
            slots[index].button.text, slots[index].button.color = look.text, look.color
        end
        return list
    end,
    Reset = reset,
}

return bindings
