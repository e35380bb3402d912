"""The bots: what the crew plan, what each figure does in his turn, and what a planner weighs."""
