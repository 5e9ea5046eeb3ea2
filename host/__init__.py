"""The table that orders play, its server, its save and the audit."""
