"""The seat, its screens and the command line."""
