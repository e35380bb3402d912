"""What a car and those in it can do."""
