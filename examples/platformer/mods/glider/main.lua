-- A new move for the hero, with a control, a setting and a model of its own.
local Main = {}

function Main:OnStart()
    -- The title and the ending have nobody to steer.
    self.hero = level:ByTag("Player")[1]
    if self.hero then
        self.parasol = level:Spawn("prefabs/Parasol", { parent = self.hero })
        self.paw = self.hero:Find("PawR")
        self.parasol.visible = false
        mods:Wrap("Hero", "TopFallSpeed", "Slow")
    end
end

-- As the paw's child it would swing with the arm, so it only follows it.
function Main:OnLateUpdate()
    if self.hero then
        self.parasol.visible = self:IsGliding()
        self.parasol.worldPosition = self.paw.worldPosition
    end
end

function Main:IsGliding(): boolean
    local character = self.hero.character
    return self.input:FindAction("Glide"):IsPressed() and not character.grounded and character.velocity.y < 0
end

function Main:Slow(_hero: Behavior, inner: Inner): number
    local speed = inner:Call()
    return if self:IsGliding() then math.min(speed, settings:Get("sinkSpeed")) else speed
end

return Main
