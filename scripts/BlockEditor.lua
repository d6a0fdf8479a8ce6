-- Edits a block map from inside the game. It goes on the player, and rests until its key is pressed.
local aiming = require("standard/editor_aiming")
local history = require("standard/editor_history")
local keys = require("standard/editor_keys")
local palette = require("standard/editor_palette")
local screen = require("standard/editor_screen")

local BlockEditor = {}

-- The key that opens and closes it. If empty, none does.
---@exposed(label = "Key")
BlockEditor.key = "tab"

---@exposed(label = "Pad button")
BlockEditor.padButton = "pad/back"

-- If empty, the level's oldest.
---@exposed(type = "entity", label = "Map")
BlockEditor.map = nil

-- In cells.
---@exposed(min = 1, label = "Reach")
BlockEditor.reach = 24

function BlockEditor:OnStart()
    self.blocks = assert(if self.map then self.map.blockMap else level.blockMap, "BlockEditor needs a BLOCK_MAP in the level")
    self.map = self.blocks.entity
    self.isOpen, self.history, self.turns = false, history.New(), { rx = 0, ry = 0, rz = 0 }
    self.bar, self.slot = palette.HotBar(self.blocks), 1
    self.screen = screen.New()
    if self.key ~= "" then
        screen.Say(self, `{screen.Capital(self.key)}: edit the map`)
    end
end

function BlockEditor:OnLoad()
    self.screen = screen.New()
    screen.Draw(self)
end

-- Late, so that it aims with the camera as this frame shows it.
function BlockEditor:OnLateUpdate()
    screen.Fade(self)
    if not (self.map.valid and self.map.blockMap) then
        self:Close()
    elseif not gui.modal and (input.lastPressed == self.key or input.lastPressed == self.padButton) then
        (if self.isOpen then self.Close else self.Open)(self)
    elseif self.isOpen then
        keys.Obey(self)
        aiming.Show(self)
    end
end

function BlockEditor:OnDisable()
    self:Close()
end

function BlockEditor:OnDestroy()
    self:Close()
end

function BlockEditor:Open()
    if not self.isOpen then
        local player = self:Player()
        self.isOpen, self.blocks.showsSpecial, self.wasFlying = true, true, player and player.flying
        self:Fly(true)
        keys.Forget(self)
        screen.Say(self, "")
        screen.Draw(self)
    end
end

function BlockEditor:Close()
    if self.isOpen then
        self.isOpen = false
        if self.map.valid and self.map.blockMap then
            self.blocks.showsSpecial = false
        end
        self:Fly(self.wasFlying)
        aiming.Hide(self)
        screen.ClosePicker(self)
        screen.Draw(self)
    end
end

function BlockEditor:Player(): any
    return self.entity:GetBehavior("FirstPersonPlayer") or self.entity:GetBehavior("ThirdPersonPlayer")
end

-- With nil, it starts or stops.
function BlockEditor:Fly(flies: boolean?)
    local player = self:Player()
    if player then
        player.flying = if flies == nil then not player.flying else flies
    end
end

-- Takes a slot of the hot bar, or a block. One that the bar lacks goes into the current slot.
function BlockEditor:Select(choice: number | string)
    if type(choice) == "number" then
        self.slot = (math.floor(choice) - 1) % #self.bar + 1
    elseif self.bar[self.slot] ~= choice then
        local slot = table.find(self.bar, choice)
        if not slot then
            assert(palette.IsName(choice), `"{choice}" is no name for a block: use one like "theme.name.full"`)
            self.bar[self.slot] = choice
            self.blocks:SetKey("palette", self.bar)
        end
        self.slot = slot or self.slot
    end
    screen.Draw(self)
end

-- The methods that take a cell use the crosshair's if they are given none. Each gives whether it did anything.

-- Takes a cell's block, with its turns.
function BlockEditor:Copy(cell: Vec3?): boolean
    local block = aiming.Block(self, cell)
    if not (block and palette.IsName(block.name)) then
        return false
    end
    self.turns = { rx = block.rx, ry = block.ry, rz = block.rz }
    self:Select(block.name)
    return true
end

function BlockEditor:Place(cell: Vec3?): boolean
    local target, name = cell or select(2, aiming.Cells(self)), self.bar[self.slot]
    local refusal = target and aiming.Refusal(self, target, name)
    if refusal then
        screen.Say(self, refusal, true)
    end
    return target ~= nil and not refusal and self:Change(target, { name = name, turns = table.clone(self.turns) })
end

function BlockEditor:Remove(cell: Vec3?): boolean
    local block = aiming.Block(self, cell)
    return block ~= nil and self:Change(block.cell, nil)
end

-- A quarter turn about "x", "y" or "z", of the block in a cell, or with no cell of the one in hand.
function BlockEditor:Rotate(axis: string?, cell: Vec3?): boolean
    local key = `r{axis or "y"}`
    assert(self.turns[key], `Rotate takes "x", "y" or "z", not "{axis}"`)
    local held = if cell then history.Content(self.blocks, cell) else { turns = self.turns }
    if not held then
        return false
    end
    held.turns[key] = (held.turns[key] + 1) % 4
    screen.Draw(self)
    return cell == nil or self:Change(cell, held)
end

function BlockEditor:Undo(): boolean
    return self:Settle(pcall(history.Undo, self.history, self.blocks))
end

function BlockEditor:Redo(): boolean
    return self:Settle(pcall(history.Redo, self.history, self.blocks))
end

-- Gives where the map went, or nil and the error.
function BlockEditor:Save(path: string?): (string?, string?)
    local isSaved, outcome = pcall(self.blocks.Save, self.blocks, path)
    screen.Say(self, `{if isSaved then "Saved to" else "Not saved:"} {outcome}`, not isSaved)
    if not isSaved then
        return nil, outcome
    end
    history.MarkSaved(self.history)
    screen.Draw(self)
    return outcome
end

function BlockEditor:Change(cell: Vec3, content: any): boolean
    return self:Settle(pcall(history.Change, self.history, self.blocks, cell, content))
end

-- The outcome of an edit is the cell that it changed, nil, or an error such as a full map.
function BlockEditor:Settle(isSound: boolean, outcome: any): boolean
    if not isSound then
        screen.Say(self, outcome, true)
    elseif outcome then
        aiming.LiftOut(self, outcome)
        screen.Draw(self)
    end
    return isSound and outcome ~= nil
end

return BlockEditor
