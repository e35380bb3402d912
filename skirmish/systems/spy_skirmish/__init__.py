"""Sixties' Spy Skirmish, by Patrick Cullen."""
