"""What two or more systems share: missions, things, fog and dice."""
