"""New places and missions, made from a seed."""
