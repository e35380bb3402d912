"""The report of a game: one page, and a moving picture to post."""
