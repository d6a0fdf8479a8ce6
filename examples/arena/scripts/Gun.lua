-- Fires a ray from the player's camera, and sends "shot" to what that hits.
local Gun = {}

---@exposed(min = 0.05, max = 2, label = "Seconds between shots")
Gun.interval = 0.2

local REACH = 60
local HELD, KICKED = vec3(0.15, -0.11, -0.3), vec3(0.15, -0.1, -0.26)
local SLATE, TEAL, AMBER = color.FromHex("#3A4270"), color.FromHex("#2F93A8"), color.FromHex("#FFB53E")
-- A position, a size and a colour for each box of its model.
local PARTS = {
    { vec3(0, 0, 0), vec3(0.036, 0.04, 0.13), TEAL },
    { vec3(0, 0.004, -0.085), vec3(0.022, 0.022, 0.05), SLATE },
    { vec3(0, 0.024, -0.02), vec3(0.008, 0.008, 0.07), AMBER },
    { vec3(0, -0.05, 0.04), vec3(0.028, 0.07, 0.036), SLATE },
}

function Gun:OnStart()
    self.camera = self.entity.camera.entity
    self.model = level:SpawnEmpty({ name = "Gun", parent = self.camera, position = HELD })
    for _, part in PARTS do
        level:SpawnPrimitive("box", { parent = self.model, position = part[1], scale = part[2], color = part[3], motion = false })
    end
    self.readyAt = 0
    self:OnLoad()
end

function Gun:OnLoad()
    self.crosshair = gui:Show({ type = "Ellipse", width = 14, height = 14, thickness = 3, background = "transparent" })
end

function Gun:OnUpdate()
    local editor = self.entity:GetBehavior("BlockEditor")
    local isDrawn = not (editor and editor.isOpen)
    self.model.visible, self.crosshair.isVisible = isDrawn, isDrawn
    if isDrawn and time.elapsed >= self.readyAt and self.input:FindAction("Fire"):IsPressed() then
        self.readyAt = time.elapsed + self.interval
        self:Fire()
    end
end

function Gun:Fire()
    self.model.position = KICKED
    self:Tween(self.model, "position", HELD, self.interval, { ease = "outQuad" })

    local origin, direction = self.camera.worldPosition, self.camera.forward
    local hit = physics:Raycast(origin, direction, REACH, { exclude = self.entity })
    if hit then
        level:SpawnDecal(origin, direction, REACH, { exclude = self.entity, angle = math.random() * 2 * math.pi, lifetime = 20 })
        level:SpawnParticles({ preset = "SPARKS", rate = 0, burst = 14, direction = hit.normal }, hit.point)
        hit.entity:SendMessage("shot", { point = hit.point })
    end
end

return Gun
