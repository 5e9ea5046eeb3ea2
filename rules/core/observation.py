"""The one way out of a match: all that one viewer is told after an input."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from rules.core.flow import Gather, Outcome, Seal, Timer
from rules.core.match import Match
from rules.core.questions import Prompt
from rules.core.state import REFEREE, Event, Happening, Viewer, events_for


class SeatPrompt(Struct, omit_defaults=True):
    """A prompt as its seat gets it. The ids of the sideline's prompts are negative."""

    id: int
    prompt: Prompt
    # The answer goes through commit-reveal.
    sealed: bool = False
    # The answer waits at the host until the other seats have answered too.
    gathered: bool = False


class Observation(Struct, omit_defaults=True):
    events: Sequence[Event]
    view: dict[str, Any]
    prompts: Sequence[SeatPrompt] = ()
    awaited: Sequence[int] = ()
    timers: Sequence[Timer] = ()
    outcome: Outcome | None = None


def observe(match: Match[Any], happenings: Sequence[Happening], viewer: Viewer) -> Observation:
    prompts = []
    if viewer is not None and viewer != REFEREE:
        if prompt := match.prompt(viewer):
            sealed, gathered = isinstance(match.request, Seal), isinstance(match.request, Gather)
            prompts.append(SeatPrompt(match.prompt_id(viewer), prompt, sealed, gathered))
        if aside := match.aside(viewer):
            prompts.append(SeatPrompt(match.aside_id(viewer), aside))
    return Observation(
        events_for(happenings, viewer),
        dict(match.game.view(match.state, viewer)),
        tuple(prompts),
        tuple(match.awaited()),
        tuple(match.timers()),
        match.outcome,
    )
