"""What a figure can do in his turn: a module to each family of verbs."""
