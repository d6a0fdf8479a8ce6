-- Multiplies the height of every jump that a standard player makes.
local HigherJump = {}

-- The player, and any mod before this one, choose the speed. A jump at the speed v peaks at v²/2g.
local function jumpHigher(player: any, inner: Inner)
    inner:Call()
    local character = player.entity.character
    character:Jump(character.velocity.y * math.sqrt(settings:Get("factor")))
end

function HigherJump:OnStart()
    mods:Wrap("FirstPersonPlayer", "Jump", jumpHigher)
    mods:Wrap("ThirdPersonPlayer", "Jump", jumpHigher)
end

return HigherJump
