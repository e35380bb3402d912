"""Chases on a track of range bands."""
