local tools = {}

function tools.Add(left, right)
    local sum = left + right
    return sum
end

return tools
