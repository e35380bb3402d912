"""Maps that are made from a seed, and look designed."""
