"""The 60 moons."""

from rules.cosmic.content.moons import board, duels, hands, losses, powers, table_talk, victory

MODULES = (board, duels, hands, losses, powers, table_talk, victory)
