--!strict
local Door = {}

type Door = Behavior & { speed: number, home: Vec3 }

---@exposed(min = 0)
Door.speed = 2

function Door.OnStart(self: Door)
    self.home = self.entity.position
    local lever = level:ByName("Lever")
    if lever then
        lever:SendMessage("ready", { count = math.floor(self.speed) })
    end
    self:After(1, function()
        print(time.frame, color(1, 0, 0), vec2(1, 2) * 2)
    end)
    self:Tween(self.entity, "position", self.home + vec3(0, 2, 0), 0.5, { ease = "outQuad" })
    self:Wait(1)
end

function Door.OnUpdate(self: Door, dt: number)
    self.entity:Rotate(vec3.up, self.speed * dt)
    local turn = quat.FromEuler(0, math.MoveTowards(0, 1, dt), 0)
    local ahead: Vec3 = turn * vec3.forward
    self.entity.rotation = turn * self.entity.rotation
    self.entity.position = self.home + ahead * ease.inOutSine(dt) - 2 * vec3.up / 4
    local hit = physics:Raycast(self.home, -ahead, 10)
    if hit and hit.distance < ahead:Length() then
        game.state.seen = hit.entity.name
    end
end

function Door.OnCollisionEnter(self: Door, other: Entity, contact: Contact)
    local body = other.body
    if body then
        body:ApplyImpulse(contact.normal * self.speed)
    end
end

return Door
