"""What leaves the program for people to read: a scenario to print, and the report of a game."""
