-- The rows that the options screen is made of: a label, and what changes one value.
local rows = {}

type Description = { [string]: any }

rows.ACCENT = "#2f6fd0"

local HEIGHT = 38
local FAINT = "#98a3b8"

-- "moveSpeed" and "move_speed" give "Move speed".
function rows.Readable(name: string): string
    local words = name:gsub("(%l)(%u)", "%1 %2"):gsub("[_-]", " "):lower()
    return words:sub(1, 1):upper() .. words:sub(2)
end

-- The game's text under `options.KEY`, or else the English.
function rows.Words(key: string, english: string?, args: { [string]: any }?): string
    return tr(`options.{key}`, args, english or rows.Readable(key:match("[^.]*$") or key))
end

local function leftText(text: string): Description
    return { type = "TextBlock", text = text, width = "100%", textHorizontalAlignment = "left" }
end

function rows.Heading(text: string): Description
    local heading = leftText(text)
    heading.color, heading.fontWeight, heading.paddingTop, heading.paddingBottom = "#7db7ff", "bold", 10, 4
    return heading
end

function rows.Note(text: string): Description
    local note = leftText(text)
    note.color, note.fontSize, note.paddingBottom = FAINT, 17, 4
    return note
end

-- The controls fill the columns in turn, and go on in further lines.
function rows.Row(label: string, columns: { number | string }, controls: { Description }): Description
    local cells = { type = "Grid", width = "100%", columns = columns, spacing = 8, children = controls }
    return {
        type = "Rectangle", width = "100%", background = "#1e2430", cornerRadius = 8, padding = 6, paddingLeft = 16,
        children = { type = "Grid", width = "100%", columns = { "100%", 480 }, children = { leftText(label), cells } },
    }
end

function rows.Button(name: string, text: string, onClick: (Control) -> ()): Description
    return { type = "Button", name = name, text = text, width = "100%", height = HEIGHT, paddingLeft = 4, paddingRight = 4, fontSize = 18, onClick = onClick }
end

-- The control that shares a row's cells with this one, counted from 1.
local function neighbor(control: Control, place: number): Control
    return (control.parent :: Control).children[place]
end

local function slider(name: string, value: number, minimum: number, maximum: number, step: number, onChange: (Control) -> ()): Description
    return {
        type = "Slider", name = name, width = "100%", height = 28,
        minimum = minimum, maximum = maximum, step = step, value = value, onChange = onChange,
    }
end

type Range = { min: number, max: number, step: number, unit: string }

function rows.Slider(name: string, label: string, value: number, range: Range, set: (number) -> ()): Description
    local function show(number: number): string
        return ("%.6g%s"):format(number, range.unit)
    end
    return rows.Row(label, { "100%", 72 }, {
        slider(name, value, range.min, range.max, range.step, function(control)
            neighbor(control, 2).text = show(control.value)
            set(control.value)
        end),
        { type = "TextBlock", name = `{name}.value`, text = show(value), height = HEIGHT, color = FAINT },
    })
end

function rows.Switch(name: string, label: string, value: boolean, set: (boolean) -> ()): Description
    local function change(control: Control)
        set(control.isChecked)
    end
    local box = { type = "Checkbox", name = name, isChecked = value, horizontalAlignment = "left", color = "#58a6ff", onChange = change }
    return rows.Row(label, { "100%" }, { { type = "Container", height = HEIGHT, children = box } })
end

function rows.Text(name: string, label: string, value: string, set: (string) -> ()): Description
    local function change(control: Control)
        set(control.text)
    end
    return rows.Row(label, { "100%" }, { { type = "InputText", name = name, text = value, width = "100%", height = HEIGHT, onChange = change } })
end

-- `middle` between two buttons. They call `step` with -1 or 1, and it gives the new text.
local function stepper(name: string, label: string, signs: { string }, middle: Description, step: (number) -> string): Description
    local function button(suffix: string, sign: string, direction: number): Description
        local description = rows.Button(`{name}.{suffix}`, sign, function(control)
            local shown, text = neighbor(control, 2), step(direction)
            -- A change of language builds the screen anew.
            if shown.valid then
                shown.text = text
            end
        end)
        description.fontSize = 26
        return description
    end
    return rows.Row(label, { 56, "100%", 56 }, { button("previous", signs[1], -1), middle, button("next", signs[2], 1) })
end

function rows.Choice(name: string, label: string, value: string, choices: { string }, show: (string) -> string, set: (string) -> ()): Description
    local index = table.find(choices, value) or 0
    return stepper(name, label, { "‹", "›" }, { type = "TextBlock", name = name, text = show(value) }, function(direction)
        index = (index - 1 + direction) % #choices + 1
        set(choices[index])
        return show(choices[index])
    end)
end

-- For a number with no range. `set` gives what it has made of the number.
function rows.Number(name: string, label: string, value: number, step: number, set: (number) -> number): Description
    local function change(number: number?): string
        if number and math.abs(number) < 1e15 then
            value = set(number)
        end
        return ("%.7g"):format(value)
    end
    local field = { type = "InputText", name = name, text = change(nil), width = "100%", height = HEIGHT }
    function field.onChange(control: Control)
        change(tonumber(control.text))
    end
    function field.onBlur(control: Control)
        control.text = change(nil)
    end
    return stepper(name, label, { "−", "+" }, field, function(direction)
        return change(value + direction * step)
    end)
end

-- A swatch, and sliders for red, green and blue, so that a pad can work it too.
function rows.Color(name: string, label: string, value: Color, set: (Color) -> ()): Description
    local hex = value:ToHex()
    local lines: { Description } = {}
    for index, channel in { "red", "green", "blue" } do
        local first = 2 * index
        local line = slider(`{name}.{channel}`, tonumber(hex:sub(first, first + 1), 16) or 0, 0, 255, 5, function(control)
            hex = ("%s%02x%s"):format(hex:sub(1, first - 1), math.round(control.value), hex:sub(first + 2))
            neighbor(control.parent :: Control, 2).background = hex
            set(color.FromHex(hex))
        end)
        line.color = ({ "#f0605c", "#4fc46a", "#58a6ff" })[index]
        table.insert(lines, line)
    end
    return rows.Row(label, { "100%", 72 }, {
        { type = "StackPanel", width = "100%", spacing = 0, children = lines },
        { type = "Rectangle", width = "100%", height = HEIGHT, background = hex, cornerRadius = 6 },
    })
end

return rows
