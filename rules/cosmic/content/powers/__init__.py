"""The 24 powers. Each is followed by the two effects of its Flare."""

from rules.cosmic.content.powers import allies, cards, losses, strength, turns

MODULES = (allies, cards, losses, strength, turns)
