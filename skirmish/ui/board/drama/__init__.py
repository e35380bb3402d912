"""What is seen, heard and followed as a game is shown: the acts that events become, and how they are played out."""
