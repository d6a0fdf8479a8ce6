-- The options screen. `options.Open()` shows it, and `options.Restore()` puts back the choices of earlier runs.
local bindings = require("standard/options_bindings")
local pages = require("standard/options_pages")
local rows = require("standard/options_rows")

local options = {}

type Description = { [string]: any }
type Page = {
    name: string,
    IsNeeded: () -> boolean,
    -- `redraw` builds the screen again, and focuses the control of that name.
    Rows: (redraw: (string) -> ()) -> { Description },
    Reset: () -> (),
}

local screen: Control? = nil

-- Call it as each level starts, since levels have input maps of their own.
function options.Restore()
    pages.Restore()
    bindings.Restore()
end

local function button(name: string, text: string, onClick: () -> ()): Description
    return { type = "Button", name = name, text = text, width = 170, height = 44, paddingLeft = 4, paddingRight = 4, onClick = onClick }
end

local function strip(side: string, buttons: { Description }): Description
    return { type = "StackPanel", isVertical = false, spacing = 8, horizontalAlignment = side, children = buttons }
end

-- Fills the screen with one page, and gives the focus to the control of that name.
local function draw(root: Control, page: Page, focus: string)
    local function redraw(name: string)
        draw(root, page, name)
    end

    local tabs = {}
    for _, other in { pages.general, bindings.page, pages.mods } do
        if other.IsNeeded() then
            local name = `options.{other.name}`
            local tab = button(name, rows.Words(other.name), function()
                draw(root, other, name)
            end)
            tab.background = if other == page then rows.ACCENT else "transparent"
            table.insert(tabs, tab)
        end
    end
    local title = { type = "TextBlock", text = rows.Words("title", "Options"), fontSize = 34, fontWeight = "bold", horizontalAlignment = "left" }
    local list = { type = "StackPanel", width = "100%", verticalAlignment = "top", spacing = 4, padding = 8, children = page.Rows(redraw) }
    local reset = button("options.reset", rows.Words("reset"), function()
        page.Reset()
        redraw("options.reset")
    end)

    root:Remove()
    root:Add({ type = "Rectangle", width = "100%", height = "100%", background = "#05070cb0" })
    root:Add({
        type = "Rectangle", width = 900, height = 640, padding = 24, cornerRadius = 16, thickness = 1,
        background = "#151922", borderColor = "#323a4c", color = "#eef1f6", fontSize = 20,
        children = {
            type = "Grid", width = "100%", height = "100%", rows = { 48, "100%", 44 }, spacing = 16,
            children = {
                { type = "Container", children = { title, strip("right", tabs) } },
                { type = "ScrollViewer", name = "options.page", width = "100%", height = "100%", children = list },
                { type = "Container", children = { strip("left", { reset }), strip("right", { button("options.back", rows.Words("back"), options.Close) }) } },
            },
        },
    })
    local control = root:Find(focus) or root
    control.focused = true
end

-- Gives the screen's root. It is modal, and closes when the calling behavior ends.
function options.Open(): Control
    if screen and screen.valid then
        return screen
    end
    local root = gui:Show({}, { modal = true, onClose = bindings.StopListening })
    screen = root
    draw(root, pages.general, "options.general")
    return root
end

function options.Close()
    if screen and screen.valid then
        screen:Close()
    end
end

return options
