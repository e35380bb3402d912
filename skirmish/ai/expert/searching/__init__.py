"""What to do: the jobs that a mission offers, the ways that can be made of them, and lines through small missions."""
