"""The panels that float over a board in play and in replay."""
