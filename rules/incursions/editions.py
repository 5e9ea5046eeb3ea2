"""Where earlier editions differ from today's rules."""

from rules.core.game import View
from rules.core.state import Viewer
from rules.incursions.game import Incursions
from rules.incursions.state import Hero, IncursionsState


class FirstEditionState(IncursionsState):
    def must_discard_first(self, hero: Hero) -> bool:
        """The incursion phase came at once, and the discard whenever its player liked."""
        return False

    def may_recall(self, wizard: Hero) -> bool:
        """The Wizard stored one event at a time."""
        return not wizard.stored


class FirstEdition(Incursions):
    state_type = FirstEditionState

    def view(self, world: IncursionsState, viewer: Viewer) -> View:
        """Its records hold these fields, and are checked against them."""
        seen = dict(super().view(world, viewer))
        del seen["owing"]
        seen["stored"] = tuple([next(iter(events), None) for events in seen.pop("recalled")])
        return seen


EDITIONS = {1: FirstEdition()}
