-- The options screen's pages of language, volumes and settings.
local rows = require("standard/options_rows")

local pages = {}

type Description = { [string]: any }

local PERCENT = { min = 0, max = 100, step = 5, unit = "%" }
local LANGUAGE_NAMES: { [string]: string } = {
    cs = "Čeština", da = "Dansk", de = "Deutsch", el = "Ελληνικά", en = "English", es = "Español", fi = "Suomi",
    fr = "Français", hu = "Magyar", it = "Italiano", nl = "Nederlands", no = "Norsk", pl = "Polski",
    pt = "Português", ru = "Русский", sv = "Svenska", tr = "Türkçe", uk = "Українська",
}

-- As the game had them, before the player's choice.
local firstVolumes: { [string]: number } = {}

local function setVolume(bus: string, volume: number)
    firstVolumes[bus] = firstVolumes[bus] or audio:GetVolume(bus)
    audio:SetVolume(bus, volume)
end

function pages.Restore()
    for bus, volume in store:Get("options.volumes", {}) do
        setVolume(bus, volume)
    end
    -- The mod that brought a language may be gone.
    local language = store:Get("options.language", "") :: string
    if table.find(gui.languages, language) then
        gui.language = language
    end
end

local function languageRow(redraw: (string) -> ()): Description
    local function nameOf(language: string): string
        return rows.Words(`languages.{language}`, LANGUAGE_NAMES[language] or language)
    end
    return rows.Choice("options.language", rows.Words("language"), gui.language, gui.languages, nameOf, function(language)
        gui.language = language
        store:Set("options.language", language)
        redraw("options.language.next")
    end)
end

local function volumeRow(bus: string): Description
    return rows.Slider(`options.bus.{bus}`, rows.Words(`bus.{bus}`), math.round(audio:GetVolume(bus) * 100), PERCENT, function(percent: number)
        local volumes = store:Get("options.volumes", {})
        volumes[bus] = percent / 100
        store:Set("options.volumes", volumes)
        setVolume(bus, volumes[bus])
    end)
end

local function numberRow(name: string, label: string, setting: any, value: number, set: (any) -> ()): Description
    local isWhole = setting.type == "int"
    local function limited(number: number): number
        number = math.clamp(if isWhole then math.round(number) else number, setting.min or -math.huge, setting.max or math.huge)
        set(number)
        return number
    end
    if not (setting.min and setting.max and setting.min < setting.max) then
        return rows.Number(name, label, value, if isWhole then 1 else 0.1, limited)
    end
    -- A power of ten that makes 10 to 100 steps.
    local step = 10 ^ math.ceil(math.log10((setting.max - setting.min) / 100))
    local range = { min = setting.min, max = setting.max, step = if isWhole then math.max(step, 1) else step, unit = "" }
    return rows.Slider(name, label, value, range, function(number)
        limited(number)
    end)
end

-- `owner` is a mod's name, or nil for the game.
local function settingRow(setting: any, owner: string?): Description
    local key = if owner then `mod.{owner}.{setting.name}` else `setting.{setting.name}`
    local name, label = `options.{key}`, rows.Words(key, if setting.label ~= setting.name then setting.label else nil)
    local value = settings:Get(setting.name, owner)
    local function set(new: any)
        settings:Set(setting.name, new, owner)
    end
    local function show(choice: string): string
        return rows.Words(`choice.{choice}`, rows.Readable(choice))
    end

    if setting.type == "bool" then
        return rows.Switch(name, label, value, set)
    elseif setting.type == "enum" then
        return rows.Choice(name, label, value, setting.options, show, set)
    elseif setting.type == "color" then
        return rows.Color(name, label, value, set)
    elseif setting.type == "string" then
        return rows.Text(name, label, value, set)
    end
    return numberRow(name, label, setting, value, set)
end

-- A mod that opens the screen can reach only its own settings.
local function settingsOf(owner: string?): { any }
    local asker = mods:Find(mods.current.name)
    return if not asker or asker.name == owner then settings:List(owner) else {}
end

local function addSettings(list: { Description }, owner: string?)
    for _, setting in settingsOf(owner) do
        table.insert(list, settingRow(setting, owner))
    end
end

local function resetSettings(owner: string?)
    for _, setting in settingsOf(owner) do
        settings:Set(setting.name, nil, owner)
    end
end

pages.general = {
    name = "general",
    IsNeeded = function()
        return true
    end,
    Rows = function(redraw)
        local list = if #gui.languages > 1 then { languageRow(redraw) } else {}
        table.insert(list, rows.Heading(rows.Words("sound")))
        for _, bus in audio.buses do
            table.insert(list, volumeRow(bus))
        end
        if #settingsOf(nil) > 0 then
            table.insert(list, rows.Heading(rows.Words("game")))
            addSettings(list, nil)
        end
        return list
    end,
    Reset = function()
        for bus, volume in firstVolumes do
            audio:SetVolume(bus, volume)
        end
        store:Set("options.volumes", nil)
        resetSettings(nil)
    end,
}

pages.mods = {
    name = "mods",
    IsNeeded = function()
        return #mods.all > 0
    end,
    Rows = function()
        local list = {}
        for _, mod in mods.all do
            table.insert(list, rows.Heading(`{rows.Readable(mod.name)}  {mod.version}`))
            if mod.description ~= "" then
                table.insert(list, rows.Note(rows.Words(`description.{mod.name}`, mod.description)))
            end
            addSettings(list, mod.name)
        end
        return list
    end,
    Reset = function()
        for _, mod in mods.all do
            resetSettings(mod.name)
        end
    end,
}

return pages
