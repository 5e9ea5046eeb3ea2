"""Sessions: a live table, a lesson or a simulation, and how each starts."""
