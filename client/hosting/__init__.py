"""Hosts a table in this process."""
