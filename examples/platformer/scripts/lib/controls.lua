-- Tells the controls as they are bound now, with those that mods add.
local controls = {}

-- Such as "Space", or "W/A/S/D" for a binding of several keys.
local function spell(binding: string | { string }): string
    local parts = if type(binding) == "table" then binding else { binding }
    if #parts == 4 then
        parts = { parts[1], parts[3], parts[2], parts[4] }
    end
    return (table.concat(parts, "/"):gsub("pad/", ""):gsub("stick", " stick"):gsub("%f[%a]%l", string.upper))
end

local function firstControl(action: InputAction): string?
    for _, binding in action.bindings do
        local control = if type(binding) == "table" then binding[1] else binding
        if control ~= "" and (control:sub(1, 4) == "pad/") == input.padConnected then
            return spell(binding)
        end
    end
    -- The camera reads the mouse itself.
    return if action.name == "Look" then "Mouse" else nil
end

-- The pad's if there is one, or else the keyboard's.
function controls.Line(): string
    local hints = {}
    for _, map in input.maps do
        for _, action in map.actions do
            local control = firstControl(action)
            if control then
                table.insert(hints, `{action.name}: {control}`)
            end
        end
    end
    return table.concat(hints, "      ")
end

return controls
