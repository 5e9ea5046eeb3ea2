"""Loads bots, and runs them in seats."""
