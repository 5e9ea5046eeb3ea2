"""Studies of Cosmic's bots and powers, and the fitting of the strong bot's weights."""
