"""The verbs of a figure's go."""
