"""The ledger: what seats sign, what the host signs, and the checks on both."""
