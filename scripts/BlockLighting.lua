local BlockLighting = {}
return BlockLighting
