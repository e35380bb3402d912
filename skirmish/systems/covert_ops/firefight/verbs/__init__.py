"""What a figure can do in his go."""
