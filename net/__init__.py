"""What crosses the network or is signed. Knows no game."""
