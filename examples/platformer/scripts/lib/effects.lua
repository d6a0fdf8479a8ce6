-- Sounds and bursts of particles.
local effects = {}

-- A little higher or lower each time, so that a run of them does not grate.
function effects.Sound(name: string, volume: number?)
    audio:Play(`sounds/{name}.ogg`, { volume = volume, pitch = 0.97 + 0.06 * math.random() })
end

-- A tune that is playing already goes on.
function effects.Music(file: string)
    audio:Play(file, { bus = "music", loop = true, volume = 0.5, fade = 1 })
end

function effects.Dust(at: Vec3, count: number)
    level:SpawnParticles({
        rate = 0, burst = count, lifetime = { 0.3, 0.5 }, speed = { 0.8, 2.6 }, spread = 85, drag = 4,
        size = { 0.2, 0.36 }, sizes = { 0.6, 1, 0 }, colors = { color(1, 0.96, 0.9, 0.8) },
        texture = "icons/puff.png", blend = "ALPHA",
    }, at + vec3.up * 0.1)
end

-- A tint above 1 glows.
function effects.Sparkle(at: Vec3, tint: Color, count: number)
    level:SpawnParticles({
        rate = 0, burst = count, lifetime = { 0.4, 0.9 }, speed = { 2, 5 }, spread = 180, drag = 4,
        spin = { -4, 4 }, size = { 0.2, 0.42 }, sizes = { 1, 0.8, 0 }, colors = { tint },
        texture = "icons/twinkle.png", blend = "ALPHA",
    }, at)
end

function effects.Firework(at: Vec3, tint: Color)
    level:SpawnParticles({
        rate = 0, burst = 160, lifetime = { 1.1, 1.6 }, speed = { 9, 12 }, spread = 180, drag = 3, gravity = { 0, -2, 0 },
        spin = { -4, 4 }, size = { 0.4, 0.7 }, sizes = { 1, 0.8, 0 }, colors = { tint },
        texture = "icons/twinkle.png", blend = "ALPHA",
    }, at)
end

function effects.Confetti(at: Vec3, count: number)
    level:SpawnParticles({ preset = "CONFETTI", burst = count }, at)
end

return effects
