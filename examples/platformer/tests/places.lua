-- Puts the hero where a test needs it.
local places = {}

-- Enters the first level, and gives the hero once it stands still.
function places.Start(): Entity
    test:Load("levels/Day")
    test:Step(5)
    return level:ByName("Hero")
end

function places.Above(entity: Entity, height: number)
    level:ByName("Hero"):SendMessage("place", entity.worldPosition + vec3.up * height)
end

-- The greatest height that the hero has in that many frames.
function places.Peak(frames: number): number
    local hero, peak = level:ByName("Hero"), -math.huge
    for _ = 1, frames do
        test:Step()
        peak = math.max(peak, hero.position.y)
    end
    return peak
end

return places
