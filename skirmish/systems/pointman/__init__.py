"""Pointman Hacker Thief: what its missions and its chases share."""
