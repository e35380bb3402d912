"""Playing a way: what is left of it, and the order for each go."""
