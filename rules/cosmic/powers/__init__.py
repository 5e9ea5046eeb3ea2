"""The 24 powers. Each is followed by the two effects of its Flare."""

from rules.cosmic.powers import cards, company, fates, strength, turns

__all__ = ["cards", "company", "fates", "strength", "turns"]
