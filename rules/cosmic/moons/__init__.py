"""The 60 moons."""

from rules.cosmic.moons import bodies, duels, hands, lasting, powers, table, tolls

__all__ = ["bodies", "duels", "hands", "lasting", "powers", "table", "tolls"]
