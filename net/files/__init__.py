"""The framing of saves and records, and the items of a record."""
