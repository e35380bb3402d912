"""The player who plans.

It learns what each order does by rehearsing it (`catalogue`), foresees the watchers (`forecast`), values every place
in every turn (`terrain`, `values`), searches among lists of jobs (`search`), and follows the list chosen (`player`).
"""
