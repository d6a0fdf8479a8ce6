-- On Interact, lifts or puts down a crate, or sends "use" to a vehicle.
local Hands = {}

---@exposed(min = 0.5, max = 3, label = "Reach")
Hands.reach = 1.4

local OVERHEAD = vec3(0, 1.75, 0)
local CRATE_RADIUS = 0.45
local ARM_LENGTH = 1.1

function Hands:OnUpdate()
    if not self.input:FindAction("Interact"):WasPressedThisFrame() then
        return
    end
    if self.crate then
        self:PutDown()
        return
    end
    for _, other in physics:OverlapSphere(self.entity.character.center, self.reach) do
        if other.tag == "Crate" then
            self:Lift(other)
            return
        elseif other.tag == "Vehicle" then
            other:SendMessage("use")
            return
        end
    end
end

function Hands:Lift(crate: Entity)
    -- A suspended body collides with nothing and follows its parent.
    crate.body.suspended = true
    crate.parent = self.entity
    crate.position, crate.rotation = OVERHEAD, quat.identity
    self.crate = crate
end

function Hands:PutDown()
    local from, forward = self.entity.character.center, self.entity.forward
    if physics:SphereCast(from, CRATE_RADIUS, forward, ARM_LENGTH, { exclude = self.entity }) then
        return
    end
    self.crate.parent = nil
    self.crate.position = from + forward * ARM_LENGTH
    self.crate.body.suspended = false
    self.crate = nil
end

return Hands
