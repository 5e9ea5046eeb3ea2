"""A player's seat: it checks the host's ledger and signs the player's moves."""
