local BlockSpawn = {}
return BlockSpawn
