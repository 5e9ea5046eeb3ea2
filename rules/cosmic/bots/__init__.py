"""The bots. Both weigh each move by their chances of winning after it; the casual one roughly."""

from rules.cosmic.bots.casual.bot import CasualBot
from rules.cosmic.bots.strong.bot import StrongBot

__all__ = ["CasualBot", "StrongBot"]
