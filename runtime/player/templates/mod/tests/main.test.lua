-- `moonlet test` runs each method whose name begins with Test, in a fresh game with this mod.
local Tests = {}

function Tests:TestTheGamePlaysWithIt()
    test:Load()
    test:Step(60)
    test:Equal(settings:Get("greeting"), "Hello")
end

return Tests
