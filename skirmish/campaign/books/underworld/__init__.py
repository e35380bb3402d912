"""HEIST between jobs: the markets, the takings and the crew's affairs. `books/heist.py` puts them together."""
