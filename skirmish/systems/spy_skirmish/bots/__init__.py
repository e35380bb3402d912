"""The bots: what the Agents plan, where figures stand, what they do, and what a planner weighs."""
