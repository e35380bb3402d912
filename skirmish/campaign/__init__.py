"""Campaigns: a team that lasts, against a villain with a plan. Nothing here draws, and only `file` touches a disk."""
