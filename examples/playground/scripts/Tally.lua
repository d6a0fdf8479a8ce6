-- Says what there is to do, and counts the crystals that the standard Pickup hands over.
local Tally = {}

function Tally:OnStart()
    self.crystals = #level:ByTag("Crystal")
    game.state.crystals = 0
    print(`Find {self.crystals} crystals. WASD walks, Space jumps, and E lifts the crate or enters the car.`)
end

function Tally:OnMessage(message: string, _source: Entity?, payload)
    if message == "pickup" then
        print(`{payload.total} of {self.crystals} crystals`)
    end
end

return Tally
