local Dancer = {}

function Dancer:OnStart()
    local animation = self.entity.animation
    animation:AddEvent("Wave", 0.5, "clap")
    animation:Play("Wave")
    animation:Wait()
    animation:CrossFade("Wave", 0.3, { loop = true, from = 0 })
    self:Wait(1)
    self.entity:Destroy()
end

function Dancer:OnAnimationEvent()
    events:Emit("landed", { points = 10 })
end

return Dancer
