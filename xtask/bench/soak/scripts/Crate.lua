local Crate = {}

function Crate:OnStart()
    local entity = self.entity
    self.history = { self }
    self:Tween(entity.material, "color", color(math.random(), math.random(), 0), 1)
    self:Every(0.2, "Count")
    self:After(60, "Count")
    local weight = level:SpawnPrimitive("box", { position = entity.position + vec3.up * 2 })
    weight.body:AddJoint("rope", entity)
    self:Wait(2)
    weight:Destroy()
    entity:Destroy()
end

function Crate:Count()
    table.insert(self.history, self.entity.position)
    self.entity:GetTextRenderer().text = `{#self.history} at {time.frame}`
end

function Crate:OnTriggerEnter()
    self.entity:GetSound():Play()
end

function Crate:OnCollisionEnter(other: Entity)
    other:SendMessage("bump", { from = self.entity, history = #self.history })
    events:Emit("landed", { points = 1 })
end

return Crate
