-- Makes and destroys a little of everything, for ever. At any moment about as much is alive as at any other.
local RESTARTS = false

local Main = {}

local function somewhere(): Vec3
    return vec3(math.random() * 16 - 8, 4, math.random() * 16 - 8)
end

function Main:OnStart()
    for _, name in { "Crate", "Spark", "Dancer" } do
        local template = level:ByName(name)
        level:HideTemplate(template)
        self:Every(if name == "Dancer" then 1 else 0.1, function()
            level:Spawn(template, { position = somewhere() })
        end)
    end
    self.hud = gui:Show({ type = "StackPanel", children = { { type = "TextBlock", name = "Score" } } })
    events:On("landed", "Score")
    self:Every(0.25, "Decorate")
    self:Every(0.5, "ShowNews")
    self:Every(2, "Rebuild")
    if RESTARTS then
        self:After(10, function()
            level:Restart()
        end)
    end
end

function Main:Score(payload: { points: number })
    game.state.score = (game.state.score or 0) + payload.points
    self.hud:Find("Score").text = `Score: {game.state.score}`
end

function Main:Decorate()
    local place = somewhere()
    audio:Play("levels/beep.wav", { position = place, onDone = function() end })
    level:SpawnParticles({ preset = "EXPLOSION" }, place)
    level:SpawnDecal(place, vec3(0, -1, 0), 10, { lifetime = 1, size = 0.1 + math.random() })
    level:DrawLine(place, vec3.zero, nil, 0.5)
    -- No two have the same name or colour.
    local ball = level:SpawnPrimitive("sphere", { name = `Ball {time.frame}`, position = place, color = color(math.random(), 0, 0) })
    local lamp = level:SpawnLight("point", { parent = ball })
    self:Tween(lamp.light, "energy", 0, 0.5)
    self:Wait(1)
    ball:Destroy()
end

function Main:ShowNews()
    local line = self.hud:Add({ type = "Button", text = `Frame {time.frame}`, onClick = function() end })
    local screen = gui:Show({ type = "TextBlock", text = `{math.random()} seconds left` })
    self:Tween(screen, "alpha", 0, 1)
    self:Wait(1)
    line:Remove()
    screen:Close()
end

function Main:Rebuild()
    local wall = level:SpawnPrimitive("box", { position = somewhere() - vec3(0, 3.5, 0), motion = "static" })
    local walker = level:SpawnEmpty({ position = somewhere() })
    walker:AddComponent("CHARACTER")
    walker.character:Move(vec3(1, 0, 0))
    store:Set("frame", time.frame)
    self:Wait(1.5)
    wall:Destroy()
    walker:Destroy()
end

return Main
