local Tests = {}

function Tests:TestOpposedMagnetsCancelOut()
    level:SpawnEmpty({ position = vec3(3, 0, 0) }):AddComponent("MAGNET")
    test:Near(native.PullAt(vec3.zero), vec3(5, 0, 0))
    level:SpawnEmpty({ position = vec3(-3, 0, 0) }):AddComponent("MAGNET")
    test:Near(native.PullAt(vec3.zero), vec3.zero)
end

return Tests
