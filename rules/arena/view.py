"""What each viewer sees of a duel, and the duel that can be rebuilt from that alone."""

from typing import Any, Final

from rules.arena.components import Components
from rules.arena.state import ArenaState, Fighter, Source
from rules.core.game import View
from rules.core.piles import Pile
from rules.core.questions import freeze
from rules.core.state import REFEREE, Viewer

PUBLIC: Final = (
    "alien", "hp", "gnaks", "shields", "level", "judges", "slots", "covered", "dice", "locked",
    "black", "marked",
)  # fmt: skip
# Stands for any card whose face is unseen. It is neither light nor dark, so it can't be played.
UNSEEN: Final = "?"


def view_of(g: ArenaState, viewer: Viewer) -> View:
    return {
        "fighters": [_public(fighter) for fighter in g.fighters],
        "hands": [
            fighter.hand if viewer in (seat, REFEREE) else None
            for seat, fighter in enumerate(g.fighters)
        ],
        "peeked": g.peeked if viewer in (g.turn, REFEREE) else (),
        "river": g.river,
        "deck": len(g.deck),
        "discards": len(g.discard),
        "top_discard": g.discard[-1] if g.discard else None,
        "turn": g.turn,
        "ready": g.ready,
        "double": g.double,
        "used": g.used,
        "resolving": [source._asdict() for source in g.resolving],
        "effect": g.effect,
    }


def imagine(view: View, components: Components) -> ArenaState:
    """The duel in mid-turn, with `UNSEEN` for each hidden card and the discards in the deck."""
    fighters = [
        Fighter(
            hand=(UNSEEN,) * seen["cards"] if hand is None else tuple(hand),
            **{name: freeze(seen[name]) for name in PUBLIC},
        )
        for seen, hand in zip(view["fighters"], view["hands"], strict=True)
    ]
    return ArenaState(
        components,
        Pile((UNSEEN,) * (view["deck"] + view["discards"])),
        phase="act",
        fighters=fighters,
        river=tuple(view["river"]),
        turn=view["turn"],
        ready=tuple(view["ready"]),
        double=view["double"],
        used=tuple(view["used"]),
        resolving=tuple([Source(**freeze(source)) for source in view["resolving"]]),
        effect=view["effect"],
        peeked=tuple(view["peeked"]),
    )


def _public(fighter: Fighter) -> dict[str, Any]:
    return {name: getattr(fighter, name) for name in PUBLIC} | {"cards": len(fighter.hand)}
