"""Skirmish: a tactical skirmish simulator. Every module below this package is internal."""

__version__ = "0.1.0"
