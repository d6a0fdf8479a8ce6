-- Gives a bare object the components that a standard behavior needs, and keeps those that it has.
local equip = {}

function equip.Player(entity: Entity)
    if not entity.character then
        entity:AddComponent("CHARACTER")
    end
    -- Doors and pickups look for this tag.
    if entity.tag == "Untagged" then
        entity.tag = "Player"
    end
end

-- The camera among the entity's children, or else a new one.
function equip.Camera(entity: Entity): Entity
    for _, child in entity.children do
        if child.camera then
            return child
        end
    end
    return level:SpawnCamera({ name = `{entity.name} camera`, parent = entity })
end

-- A kinematic body pushes what it hits and carries what rides on it.
function equip.Mover(entity: Entity)
    if entity.body then
        entity.body.motion = "kinematic"
    elseif entity:GetLocalBounds() then
        entity:AddComponent("RIGIDBODY", { bodyType = "ANIMATED" })
    end
end

function equip.Trigger(entity: Entity)
    if not entity:HasAttachment("COLLIDER") then
        -- With no mesh to fit, it is the cube that Blender draws for an empty.
        local hasMesh = entity:GetLocalBounds() ~= nil
        entity:AddComponent("COLLIDER", { isTrigger = true, autoFit = hasMesh, size = vec3(2, 2, 2) })
    end
end

return equip
