-- Counts the crystals that report in, and sends the windmill a gust when it has enough.
local Lighthouse = {}

---@exposed(type = "entity")
Lighthouse.lamp = nil

---@exposed(type = "entity")
Lighthouse.sails = nil

---@exposed(type = "int", min = 1, max = 20, label = "Crystals for a full charge")
Lighthouse.capacity = 6

function Lighthouse:OnStart()
    self.charge = 0
end

-- `source` is the entity that sent the message: here, a crystal.
function Lighthouse:OnMessage(message, source, payload)
    if message ~= "charge" then
        return
    end

    self.charge += 1
    print(`{payload.collector} collected {source.name} ({self.charge}/{self.capacity})`)

    if self.charge >= self.capacity then
        self.charge = 0
        print("The lighthouse is fully charged!")
        if self.sails then
            self.sails:SendMessage("gust", 5)
        end
    end

    if self.lamp then
        self:Flash()
    end
end

function Lighthouse:Flash()
    self:Tween(self.lamp, "scale", vec3.one * 1.5, 0.15, { ease = "outQuad" })
    -- Wait pauses only this hook. The rest of the game carries on.
    self:Wait(0.2)
    self:Tween(self.lamp, "scale", vec3.one, 0.6, { ease = "outBounce" })
end

return Lighthouse
