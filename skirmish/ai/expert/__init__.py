"""The player who plans.

`expert` is the front. From a `briefing` he finds `ways` (in `searching`, with the values of `routes`), races them
(`race`), and plays the best (in `following`). `fights`, `set_up` and `chases` cover what a way leaves open.
"""
