"""The fault simulator: seeded games on the real table and seats, with faults or a cheating host."""
