local places = require("./places")

local Tests = {}

-- Runs off the near edge of the first island, and presses Jump that many frames later. Gives whether it jumped.
local function jumpsLate(frames: number): boolean
    local hero = places.Start()
    test:Press("s")
    repeat
        test:Step()
    until not hero.character.grounded
    test:Step(frames)
    test:Tap("space")
    return hero.character.velocity.y > 5
end

function Tests:TestItRunsAtItsSpeed()
    local hero = places.Start()
    test:Equal(hero.animation.clip, "idle")
    test:Press("w")
    test:Step(20)
    test:Near(hero.character.velocity, vec3(0, 0, -6.5), 0.01)
    test:Equal(hero.animation.clip, "run")
end

function Tests:TestAHeldJumpIsHighAndATappedOneLow()
    places.Start()
    test:Press("space")
    test:Near(places.Peak(60), 2.2, 0.1)
    test:Release("space")
    test:Step()
    test:Tap("pad/a")
    test:Near(places.Peak(60), 1, 0.2)
end

function Tests:TestItsClipsFollowAJump()
    local hero = places.Start()
    test:Press("space")
    for _, clip in { "jump", "fall", "idle" } do
        test:Step(17)
        test:Equal(hero.animation.clip, clip)
    end
end

function Tests:TestAJumpJustPastAnEdgeCounts()
    test:True(jumpsLate(4))
end

function Tests:TestAJumpLongPastAnEdgeDoesNot()
    test:True(not jumpsLate(12))
end

function Tests:TestAPressJustBeforeLandingCounts()
    local hero = places.Start()
    places.Above(hero, 3)
    repeat
        test:Step()
    until hero.position.y < 1
    test:Press("space")
    test:Near(places.Peak(50), 2.2, 0.1)
end

function Tests:TestItRunsWhereTheCameraLooks()
    local hero = places.Start()
    -- A quarter turn to the right, at 0.15° a pixel.
    test:MoveMouse(vec2(600, 0))
    test:Step()
    test:Press("w")
    test:Step(20)
    test:Near(hero.character.velocity, vec3(6.5, 0, 0), 0.05)
end

return Tests
