-- Plays with the keyboard, by what a player could see: it heads for the next platform, waits for rafts, and jumps at edges.
local bot = {}

local LONGEST_GAP, LONGEST_RAFT_GAP, HIGHEST_RISE = 2.9, 2, 1.3 -- metres
local PATIENCE = 120 * 60 -- frames

-- These are locals because loading a save would put a module's fields back.
local held: { [string]: boolean } = {}
local presses: { string } = {}
local played = 0

-- What it has pressed since the last call, as the text of an `--input` file, and the frames that this took.
function bot.TakeInput(): (string, number)
    local text, frames = `[{table.concat(presses, ", ")}]`, played
    presses, played = {}, 0
    return text, frames
end

function bot.Hold(key: string, isDown: boolean)
    if isDown ~= (held[key] or false) then
        held[key] = isDown
        table.insert(presses, `\{"frame": {played + 1}, "{if isDown then "down" else "up"}": "{key}"}`)
        if isDown then
            test:Press(key)
        else
            test:Release(key)
        end
    end
end

function bot.Wait(frames: number)
    test:Step(frames)
    played += frames
end

function bot.Tap(key: string)
    bot.Hold(key, true)
    bot.Wait(2)
    bot.Hold(key, false)
    bot.Wait(2)
end

-- Works a menu.
function bot.Choose(button: string)
    for _ = 1, 8 do
        if gui:Find(button).focused then
            return bot.Tap("enter")
        end
        bot.Tap("arrowdown")
    end
    test:Fail(`the focus never comes to "{button}"`)
end

local function radius(platform: Entity): number
    return platform:GetAttachment("COLLIDER").radius
end

local function across(from: Entity, to: Entity): Vec3
    return (to.position - from.position):WithY(0)
end

local function steer(offset: Vec3)
    local least = math.max(0.38 * offset:Length(), 0.2)
    bot.Hold("w", offset.z < -least)
    bot.Hold("s", offset.z > least)
    bot.Hold("a", offset.x < -least)
    bot.Hold("d", offset.x > least)
end

local function isThreatened(hero: Entity, distance: number): boolean
    for _, enemy in level:ByTag("Enemy") do
        if enemy.position:Distance(hero.position) < distance then
            return true
        end
    end
    return false
end

-- Gives where to go from here, and whether to jump now.
local function plan(hero: Entity, here: Entity, there: Entity?): (Vec3, boolean)
    if not there then
        return across(hero, level:ByName("Goal")), false
    end
    local way = across(here, there)
    local gap, rise = way:Length() - radius(here) - radius(there), there.position.y - here.position.y
    local longest = if here.name:find("Raft") or there.name:find("Raft") then LONGEST_RAFT_GAP else LONGEST_GAP
    -- In the air it is too late to be choosy.
    local slack = if hero.character.grounded then 0 else 1
    if not here.name:find("Spring") and (gap > longest + slack or math.abs(rise) > HIGHEST_RISE + slack) then
        return across(hero, here) + way:Normalized() * math.max(radius(here) - 1.7, 0), isThreatened(hero, 1.8)
    end

    local outward = across(here, hero)
    local room = if outward:Dot(way) > 0 then radius(here) - outward:Length() else radius(here)
    local landing = across(hero, there) - way:Normalized() * math.max(radius(there) - 2, 0)
    return landing, room < 0.45 or (room > 4.5 and isThreatened(hero, 3))
end

-- Plays until the level is left, or until `isDone` says so.
function bot.Play(isDone: (() -> boolean)?)
    local hero, route, place = level:ByName("Hero"), level:ByTag("Platform"), 1
    table.sort(route, function(a: Entity, b: Entity)
        return a.position.z > b.position.z
    end)

    for _ = 1, PATIENCE do
        if not hero.valid or (isDone and isDone()) then
            steer(vec3.zero)
            return bot.Hold("space", false)
        end
        for index, platform in route do
            local isLevel = math.abs(platform.position.y - hero.position.y) < 0.4
            if isLevel and across(hero, platform):Length() < radius(platform) + 0.3 then
                place = index
            end
        end
        local offset, jumps = plan(hero, route[place], route[place + 1])
        local character = hero.character
        steer(offset - character.velocity:WithY(0) * (if character.grounded then 0.06 else 0.12))
        local isRising = held.space == true and character.velocity.y > 0
        bot.Hold("space", if character.grounded then jumps and not held.space else isRising)
        bot.Wait(1)
    end
    test:Fail(`stuck in {level.name}, at {route[place].name}, after {game.state.falls or 0} falls`)
end

return bot
