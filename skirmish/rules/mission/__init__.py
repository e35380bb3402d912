"""The game that every system on a map plays: figures, moving, doors, things, watching, fog and objectives."""
