"""The views that an unfinished record of an earlier revision holds, with the fields added since."""

from rules.core.game import View


def from_first_revision(view: View) -> View:
    if view.get("senses") != "table":  # a seat that is away or blindfolded has no board
        return view
    seats = [
        {"stars": seat["foreign_bases"], "stars_needed": seat["needed"], **seat}
        for seat in view["seats"]
    ]
    duel = view["duel"] and {"acted": (), "unmasked": (), **view["duel"]}
    return {"last_duel": None, **view, "seats": seats, "duel": duel}
