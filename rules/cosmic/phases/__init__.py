"""The phases of a turn. `turn` lists them in order."""
