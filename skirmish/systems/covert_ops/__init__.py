"""Covert Ops: what its chases and firefights share."""
