"""Missions on a map: sneaking, gunfights and hacking."""
