"""Solving a chase, as either side."""
