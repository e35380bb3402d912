"""Saved games: the file, the encoding of a game within it, and upgrades from older formats."""
