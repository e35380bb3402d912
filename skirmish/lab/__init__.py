"""The balance lab: batches of games, and what they show. It knows a system only by its facts, events and hooks."""
