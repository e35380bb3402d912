"""Where and when to go: the watchers foreseen, and what each place is worth in each turn to someone with jobs to do."""
