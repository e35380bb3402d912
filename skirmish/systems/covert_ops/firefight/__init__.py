"""Covert Ops on a map: firefights."""
