"""Palettes: the scene's blocks as the game will read them, their problems, and their export."""
