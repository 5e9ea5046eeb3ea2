"""The strong bot: a fitted evaluation, and a search over imagined hands and alliances."""
