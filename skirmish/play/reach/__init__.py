"""Where a figure can move, and what he risks on the way there."""
