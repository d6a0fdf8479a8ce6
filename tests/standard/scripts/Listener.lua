-- Keeps the messages that its entity gets.
local Listener = {}

Listener.heard = {}

function Listener:OnMessage(message: string, _source: Entity?, payload: any)
    table.insert(self.heard, { message, payload })
end

return Listener
