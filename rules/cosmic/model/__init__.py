"""The state of a game, its cards and places, and the base classes of effects."""
