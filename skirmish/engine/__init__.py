"""Worlds, steps, questions, dice, events and odds. It knows no rule system and no geometry."""
