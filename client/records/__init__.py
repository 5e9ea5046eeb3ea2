"""Reads finished games: replays, verdicts and statistics."""
