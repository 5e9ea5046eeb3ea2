"""Connects to someone else's table."""
