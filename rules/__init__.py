"""The games. Nothing here knows a socket, a clock, a terminal or a source of randomness."""
