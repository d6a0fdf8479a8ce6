-- Throws a character that steps on it into the air. The level binds it to `game.jump-pad.full`.
local JumpPad = {}

function JumpPad:OnCollisionEnter(other: Entity, contact: Contact)
    if other.character and contact.normal.y < -0.5 then
        other.character:Jump(9)
        level:SpawnParticles({ preset = "MAGIC", rate = 0, burst = 40 }, other.worldPosition)
    end
end

return JumpPad
