"""The one way out of a match: all that one viewer is told after an input."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from rules.core.flow import Gather, Outcome, Seal, Timer
from rules.core.match import Match, is_aside_id
from rules.core.questions import Prompt
from rules.core.state import REFEREE, Event, Happening, Viewer, events_for
from rules.core.take_back import NO_MOVE, TakeBackOffer


class SeatPrompt(Struct, omit_defaults=True):
    """A prompt as its seat gets it."""

    id: int
    prompt: Prompt
    # The answer goes through commit-reveal.
    sealed: bool = False
    # The answer waits at the host until the other seats have answered too.
    gathered: bool = False
    # The name of that gather's own countdown, if it has one.
    timer: str = ""

    @property
    def is_aside(self) -> bool:
        """Whether it is the sideline's prompt, offered beside the game's flow."""
        return is_aside_id(self.id)


class Observation(Struct, omit_defaults=True):
    events: Sequence[Event]
    view: dict[str, Any]
    prompts: Sequence[SeatPrompt] = ()
    awaited: Sequence[int] = ()
    timers: Sequence[Timer] = ()
    outcome: Outcome | None = None
    take_back: TakeBackOffer = NO_MOVE


def observe(match: Match[Any], happenings: Sequence[Happening], viewer: Viewer) -> Observation:
    prompts, take_back = [], NO_MOVE
    if viewer is not None and viewer != REFEREE:
        if prompt := match.prompt(viewer):
            prompts.append(_flow_prompt(match, viewer, prompt))
        if aside := match.aside(viewer):
            prompts.append(SeatPrompt(match.aside_id(viewer), aside))
        if match.is_rewindable:
            take_back = match.take_back_offer(viewer)
    return Observation(
        events_for(happenings, viewer),
        dict(match.game.view(match.state, viewer)),
        tuple(prompts),
        tuple(match.awaited()),
        tuple(match.timers()),
        match.outcome,
        take_back,
    )


def _flow_prompt(match: Match[Any], seat: int, prompt: Prompt) -> SeatPrompt:
    request, prompt_id = match.request, match.prompt_id(seat)
    if isinstance(request, Gather):
        timer = request.timers[0].name if request.timers else ""
        return SeatPrompt(prompt_id, prompt, gathered=True, timer=timer)
    return SeatPrompt(prompt_id, prompt, sealed=isinstance(request, Seal))
