"""The events of a field, and where each fighter is as the others happen."""

from collections.abc import Sequence
from typing import Any

from mmstats.characters.field import field_of
from mmstats.combat.setup.layouts import Layout
from mmstats.combat.state import events as codes
from mmstats.combat.state import field
from mmstats.fights.events import Entry, Fields
from mmstats.rules.field import SHAPES, feet_of

MOVES = {
    field.APPROACHES: "approach",
    field.CHARGES: "charge",
    field.JUMPS: "jump",
    field.LANDS: "land",
    field.RUNS: "run",
    field.FLEES: "flee",
    field.SHIELDS: "shield",
    field.LINES_UP: "line up",
    field.WITHDRAWS: "withdraw",
    field.CLIMBS: "climb",
    field.SPREADS_OUT: "spread out",
}
_AXES = ("x", "y", "height")


def _spot(entry: Entry, names: Sequence[str] = _AXES) -> dict[str, Any]:
    return {
        name: tenths / 10 for name, tenths in zip(names, (entry.face, entry.bonus, entry.dc), strict=False)
    }


class FieldReader:
    """Follows a log in order. Without a field it has nothing to say."""

    def __init__(self, layout: Layout) -> None:
        starts = field_of(layout.encounter).starts if layout.has_field else []
        self.spots: dict[str, Fields] = {
            name: dict(zip(_AXES, map(float, starts[each.master]), strict=True))
            for name, each in zip(layout.names, layout.cast, strict=True)
            if starts
        }
        self.attacks, self.far_end = layout.named_attacks, dict[str, Any]()

    def fields(self, entry: Entry) -> Fields | None:
        """Empty for an entry that only belongs to the next."""
        match entry.kind:
            case codes.MOVES:
                self.spots[entry.who] = _spot(entry)
                target = None if entry.other == entry.who else entry.other
                return {
                    "event": "move",
                    "target": target,
                    "amount": entry.result,
                    "detail": MOVES[entry.detail],
                }
            case codes.PLUMMETS:
                self.spots[entry.who] = _spot(entry)
                return {"event": "plummet", "amount": entry.result}
            case codes.SUMMONED if self.spots:
                self.spots[entry.who] = _spot(entry)
            case codes.AREA_END:
                self.far_end = _spot(entry, ("to_x", "to_y"))
                return {}
            case codes.AREA:
                attack = self.attacks[entry.detail]
                size = (
                    None
                    if attack.shape == "perception"
                    else feet_of(SHAPES[str(attack.shape)] + attack.area_size)
                )
                shaped = {"attack": attack.name, "detail": attack.shape, "amount": size}
                shaped |= self.far_end if attack.shape in ("cone", "line") else {}
                return shaped | _spot(entry) | {"event": "area", "result": "again" if entry.result else None}
            case codes.READIES:
                return {"event": "ready", "attack": self.attacks[entry.detail].name}
            case codes.SPRINGS:
                return {"event": "readied", "target": entry.other}
            case codes.SLAM:
                return {"event": "slam", "target": entry.other, "amount": entry.detail}
            case codes.RECOIL:
                return {"event": "recoil", "amount": entry.detail}
        return None
