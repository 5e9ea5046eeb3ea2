"""Fits the weights of Incursions' bots, on a model of the game in C that plays 100 times faster."""
