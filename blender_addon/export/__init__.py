"""From a scene to a level: the scanner makes a snapshot of plain data, and the writers make files of that."""
