"""The client's texts, in the player's language."""
