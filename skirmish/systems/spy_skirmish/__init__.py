"""Sixties' Spy Skirmish, by Patrick Cullen. The modules follow the book's topics."""
