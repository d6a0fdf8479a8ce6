local Tests = {}

local function check(number)
    print("checking", number)
end

function Tests:TestOne()
    check(1)
end

function Tests:TestTwo()
    check(2)
end

return Tests
