"""What screens are drawn with: a canvas, rows and columns, controls, and cards."""
