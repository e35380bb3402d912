"""The Psirarchy between missions: Assets, the agenda and errands. `books/psirarchy.py` puts them together."""
