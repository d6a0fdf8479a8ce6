local BlockEditor = {}
return BlockEditor
