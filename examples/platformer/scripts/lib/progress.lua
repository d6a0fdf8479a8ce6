-- The tallies of one game. They are in `game.state`, which outlives a level and is kept in a save.
local progress = {}

type Tally = "coins" | "falls" | "seconds"

progress.SLOT = "journey"

function progress.Get(tally: Tally): number
    return game.state[tally] or 0
end

function progress.Add(tally: Tally, amount: number)
    game.state[tally] = progress.Get(tally) + amount
end

-- Not `table.clear`: to a mod that replaces the caller, `game.state` is a proxy.
function progress.Reset()
    game.state.coins, game.state.falls, game.state.seconds = 0, 0, 0
end

-- The time played, such as "2:05".
function progress.Clock(): string
    local seconds = progress.Get("seconds")
    return string.format("%d:%02d", seconds // 60, seconds % 60)
end

return progress
