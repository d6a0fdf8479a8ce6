-- The game's look, as tables for `gui:Show`. `more` adds properties, or replaces them.
local effects = require("lib/effects")

local widgets = {}

type Description = { [string]: any }

widgets.INK, widgets.CREAM, widgets.GOLD = "#2b2150", "#fff8ee", "#ffc92e"

local function with(description: Description, more: Description?): Description
    for key, value in more or {} do
        description[key] = value
    end
    return description
end

function widgets.Text(text: string, size: number, more: Description?): Description
    return with({
        type = "TextBlock", text = text, fontSize = size, fontWeight = "bold", color = widgets.CREAM, padding = 4,
        outlineColor = widgets.INK, outlineWidth = size / 6,
    }, more)
end

function widgets.Icon(name: string, size: number, more: Description?): Description
    return with({ type = "Image", source = `icons/{name}.png`, width = size, height = size }, more)
end

function widgets.Row(children: { Description }, more: Description?): Description
    return with({ type = "StackPanel", isVertical = false, spacing = 6, children = children }, more)
end

function widgets.Column(children: { Description }, more: Description?): Description
    return with({ type = "StackPanel", spacing = 14, padding = 8, children = children }, more)
end

-- It is named as it reads, so that a mod or a test can find it. `onClick` is a function or a method's name.
function widgets.Button(text: string, onClick: any, more: Description?): Description
    return with({
        type = "Button", name = text, text = text, onClick = onClick, width = 300, height = 54, cornerRadius = 27,
        thickness = 0, fontSize = 25, fontWeight = "bold", color = widgets.CREAM, background = `{widgets.INK}d0`,
        onEnter = function(button: Control)
            button.focused = true
        end,
        onFocus = function()
            effects.Sound("select", 0.3)
        end,
    }, more)
end

-- Shows something that fades away, also while the game is paused.
function widgets.Flash(behavior: Behavior, description: Description, seconds: number)
    local screen = gui:Show(description)
    local function close()
        screen:Close()
    end
    behavior:Tween(screen, "alpha", 0, seconds, { ease = "inQuart", unscaled = true, onDone = close })
end

-- Has the picture come out of the dark.
function widgets.FadeIn(behavior: Behavior)
    widgets.Flash(behavior, { type = "Container", background = widgets.INK, isPointerBlocker = false }, 0.35)
end

return widgets
