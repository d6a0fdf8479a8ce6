-- Is collected by touch. It adds to a count in `game.state`, and sends the collector "pickup".
local equip = require("standard/equip")

local Pickup = {}

-- The key of its count in `game.state`.
---@exposed(label = "Item")
Pickup.item = "score"

---@exposed(label = "Amount")
Pickup.amount = 1

---@exposed(label = "Collector's tag")
Pickup.collectorTag = "Player"

-- Seconds until it comes back. With 0 it never does.
---@exposed(min = 0, label = "Seconds to come back")
Pickup.returnTime = 0

function Pickup:OnStart()
    equip.Trigger(self.entity)
end

function Pickup:OnTriggerEnter(other: Entity)
    if other.tag ~= self.collectorTag or not self.entity.visible then
        return
    end

    local total = (game.state[self.item] or 0) + self.amount
    game.state[self.item] = total
    other:SendMessage("pickup", { item = self.item, amount = self.amount, total = total })

    if self.returnTime > 0 then
        -- An inactive entity's timers would pause, so it is only hidden.
        self.entity.visible = false
        self:After(self.returnTime, "Return")
    else
        self.entity:Destroy()
    end
end

function Pickup:Return()
    self.entity.visible = true
end

return Pickup
