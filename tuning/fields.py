"""An encounter put on a field, and the gifts that count only there."""

from collections.abc import Mapping
from random import Random

import mmstats as mm
from mmstats.characters.field import field_of
from tuning.gifts import SIDES, Gift

FIRST_FIELD = 2_000_000
"""The encounter with this number is encounter 0 on a field, and so on."""
_GAITS: tuple[dict[str, int], ...] = (
    {},
    {},
    {},
    {},
    {"speed": 2},
    {"speed": 8},
    {"flight": 3},
    {"leaping": 4},
    {"teleport": 2},
    {"reach": 10},
)
_SHAPES = ("burst", "burst", "burst", "cone", "cone", "line", "cloud")


def fielded(encounter: mm.Encounter, number: int) -> mm.Encounter:
    """Everyone gets a place of its own, so that another order or a further ally moves nobody."""
    random = Random(f"field {number}")
    ground = encounter.replace(
        distance=random.choice((30, 60, 60, 120, 250)), ceiling=random.choice((15, 250, 250))
    )
    fighters = []
    for each, (x, y, _) in zip(ground.fighters, field_of(ground).starts, strict=True):
        own = Random(f"gait {number} {'minion' if each.minion else each.name}")
        attacks = [
            one.replace(shape=own.choice(_SHAPES), targets=None) if one.area else one for one in each.attacks
        ]
        fighters.append(each.replace(at=(round(x), round(y)), attacks=attacks, **own.choice(_GAITS)))
    return ground._with_fighters(fighters)


def on_field(given: Mapping[str, Gift], encounter: mm.Encounter, number: int) -> dict[str, Gift]:
    """Two of the usual gifts, with speed, and range and Selective where someone has a use for them."""
    random, gifts = Random(f"field gifts {number}"), dict(list(given.items())[number % 3 :][:2])

    def give(words: str, changed: Mapping[int, mm.Character]) -> None:
        if changed:
            place = random.choice(sorted(changed))
            fighters = [changed[place] if at == place else each for at, each in enumerate(encounter.fighters)]
            side = SIDES[encounter._side_of(place)]
            gifts[words] = Gift(
                f"{encounter.names[place]} gains {words}", side, encounter._with_fighters(fighters)
            )

    fighters = dict(enumerate(encounter.fighters))
    field, ranks = random.choice((("speed", 2), ("speed", 2), ("flight", 2)))
    give(
        f"+{ranks} {field}",
        {at: each.replace(**{field: getattr(each, field) + ranks}) for at, each in fighters.items()},
    )
    ranged, areas = dict[int, mm.Character](), dict[int, mm.Character]()
    for at, each in fighters.items():
        further = [one.replace(extended_range=1) if one.range == "ranged" else one for one in each.attacks]
        sparing = [one.replace(selective=True) if one.area else one for one in each.attacks]
        ranged |= {at: each.replace(attacks=further)} if any(one.extended_range for one in further) else {}
        areas |= {at: each.replace(attacks=sparing)} if any(one.selective for one in sparing) else {}
    give("Extended Range", ranged)
    give("Selective", areas)
    return gifts
