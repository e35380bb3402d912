"""What every rule system is made of: its parts, verbs, parameters and stages."""
