-- What the block editor shows over the game: the crosshair, the hot bar, its notices and the block picker.
local history = require("standard/editor_history")
local palette = require("standard/editor_palette")

local screen = {}

type Description = { [string]: any }

local ACCENT, DARK, TILE, FAINT, ERROR = "#2f6fd0", "#0d1017f0", "#232a38", "#b4bed0", "#ff9a90"
local NOTICE_SECONDS = 5
local KEY_HELP = "Click: place   Right click: remove   V: copy   R T G: turn (with Ctrl, a placed block)   E: blocks   Z: undo   Y: redo   F: fly   Space, Q: up, down   F5: save"
local PAD_HELP = "RT: place   LT: remove   Right stick click: copy   Y, Up, Down: turn   Bumpers: slot   X: blocks, save   Left: undo   Right: redo   A, B: up, down"

function screen.Capital(text: string): string
    return (text:gsub("^%l", string.upper))
end

local function text(words: string, size: number, tint: string?): Description
    return { type = "TextBlock", text = words, fontSize = size, color = tint or "white" }
end

-- It lets clicks through, since they are the editor's.
local function plate(child: Description): Description
    return { type = "Rectangle", background = DARK, cornerRadius = 6, padding = 6, paddingLeft = 12, paddingRight = 12, isPointerBlocker = false, children = child }
end

function screen.New(): Control
    local notice = plate({ type = "TextBlock", name = "editor.notice", fontSize = 18, textWrapping = "wrap" })
    notice.name, notice.verticalAlignment, notice.top, notice.isVisible = "editor.plate", "top", 24, false
    return gui:Show({ { type = "Container", name = "editor.hud" }, notice })
end

function screen.Say(editor, words: string, isError: boolean?)
    editor.screen:Find("editor.notice"):Set({ text = words, color = if isError then ERROR else "white", width = if #words > 110 then 1000 else "auto" })
    editor.screen:Find("editor.plate"):Set({ isVisible = words ~= "", alpha = 1 })
    editor.noticeEnd = time.unscaledElapsed + NOTICE_SECONDS * (if isError then 2 else 1)
end

function screen.Fade(editor)
    local left = editor.noticeEnd and editor.noticeEnd - time.unscaledElapsed
    if left and left < 1 then
        local notice = editor.screen:Find("editor.plate")
        notice.alpha, notice.isVisible = math.max(left, 0), notice.isVisible and left > 0
        editor.noticeEnd = if left > 0 then editor.noticeEnd else nil
    end
end

local function slot(index: number, name: string, isChosen: boolean): Description
    local _, own, rest = palette.Parts(name)
    local digit, label, kind = text(tostring(index % 10), 13, FAINT), text((own:gsub("[-_]", " ")), 15), text(rest, 12, FAINT)
    digit.horizontalAlignment, digit.verticalAlignment = "left", "top"
    kind.horizontalAlignment, kind.verticalAlignment = "right", "top"
    label.width, label.top, label.textWrapping = "100%", 7, "wrap"
    local tile = plate({ digit, kind, label })
    tile.width, tile.height, tile.paddingLeft, tile.paddingRight = 116, 68, 6, 6
    tile.background = if isChosen then ACCENT else DARK
    return tile
end

function screen.Draw(editor)
    local hud = editor.screen.valid and editor.screen:Find("editor.hud")
    for _, child in if hud then hud.children else {} do
        child:Remove()
    end
    if not (hud and editor.isOpen) then
        return
    end
    local slots, turns = {}, editor.turns
    for index, name in editor.bar do
        slots[index] = slot(index, name, index == editor.slot)
    end
    local unsaved = if history.IsSaved(editor.history) then "" else "     not saved"
    hud:Add({ type = "Ellipse", name = "editor.crosshair", width = 12, height = 12, thickness = 2, background = "white", borderColor = "black", isPointerBlocker = false })
    hud:Add({
        type = "StackPanel", verticalAlignment = "bottom", top = -8, spacing = 6,
        children = {
            plate(text(`{editor.bar[editor.slot]}     x {turns.rx * 90}°  y {turns.ry * 90}°  z {turns.rz * 90}°{unsaved}`, 17)),
            { type = "StackPanel", isVertical = false, spacing = 6, children = slots },
            plate(text(if input.padConnected then PAD_HELP else KEY_HELP, 15, FAINT)),
        },
    })
end

local function button(name: string, words: string, isChosen: boolean, onClick: () -> ()): Description
    return {
        type = "Button", name = name, text = words, width = "100%", height = 40, paddingLeft = 4, paddingRight = 4, fontSize = 16,
        background = if isChosen then ACCENT else TILE, onClick = onClick,
    }
end

local function scrolled(columns: { string }, buttons: { Description }): Description
    local grid = { type = "Grid", width = "100%", verticalAlignment = "top", padding = 6, spacing = 6, columns = columns, children = buttons }
    return { type = "ScrollViewer", width = "100%", height = "100%", children = grid }
end

-- The themes are on the left, and the blocks of one on the right.
local function drawPicker(editor, shown: string, focus: string)
    local themes, blocks, isListed = {}, {}, {}
    for _, name in palette.Names(editor.blocks) do
        local theme, own, rest = palette.Parts(name)
        if not isListed[theme] then
            isListed[theme] = true
            table.insert(themes, button(`editor.theme.{theme}`, theme, theme == shown, function()
                drawPicker(editor, theme, `editor.theme.{theme}`)
            end))
        end
        if theme == shown then
            table.insert(blocks, button(`editor.block.{name}`, `{own} · {rest}`, name == editor.bar[editor.slot], function()
                editor:Select(name)
                screen.ClosePicker(editor)
            end))
        end
    end
    local function command(words: string, method: string): Description
        return button(`editor.{method:lower()}`, words, false, function()
            screen.ClosePicker(editor)
            editor[method](editor)
        end)
    end
    local title = text("Blocks", 26)
    title.horizontalAlignment = "left"

    local root = editor.picker
    root:Remove()
    root:Add({
        type = "Rectangle", width = 1080, height = 510, top = -60, padding = 16, cornerRadius = 12, background = "#151922",
        children = {
            type = "Grid", width = "100%", height = "100%", rows = { 40, "100%" }, spacing = 10,
            children = {
                { type = "Grid", width = "100%", columns = { "100%", 130, 130 }, children = { title, command("Fly or walk", "Fly"), command("Save", "Save") } },
                { type = "Grid", width = "100%", height = "100%", columns = { 200, "100%" }, rows = { "100%" }, children = { scrolled({ "100%" }, themes), scrolled({ "33%", "33%", "33%" }, blocks) } },
            },
        },
    })
    local control = root:Find(focus) or root
    control.focused = true
end

-- Gives whether it was open.
function screen.ClosePicker(editor): boolean
    local wasOpen = editor.picker ~= nil and editor.picker.valid
    if wasOpen then
        editor.picker:Close()
    end
    return wasOpen
end

function screen.TogglePicker(editor)
    if screen.ClosePicker(editor) then
        return
    end
    -- The hot bar may hold a block of a theme that no palette has.
    local name = editor.bar[editor.slot]
    local names = palette.Names(editor.blocks)
    name = if table.find(names, name) then name else names[1]
    editor.picker = gui:Show({}, { modal = true })
    drawPicker(editor, (palette.Parts(name)), `editor.block.{name}`)
end

return screen
