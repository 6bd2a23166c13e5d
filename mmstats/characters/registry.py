"""Every effect, modifier and advantage that we know: its names, its price, and how it bears on a fight.

The readers of sheets, the costs and the list of what is not modelled all go by these tables.
"""

from collections.abc import Mapping
from enum import Enum
from types import MappingProxyType
from typing import Any, NamedTuple

from mmstats.rules.traits import MODELLED_ADVANTAGES, OTHER_ADVANTAGES, PEACEFUL_ADVANTAGES


class Bearing(Enum):
    """In a fight without a field. On one, all that has a place on `Character` or `Attack` is played."""

    ATTACK = "played as an attack"
    MODELLED = "played"
    MAJOR = "not modelled, and could decide a fight"
    MINOR = "not modelled, and unlikely to decide a fight"
    HARMLESS = "changes nothing in a fight as it is modelled"


class Effect(NamedTuple):
    """`cost` is in points a rank, and None where it varies.

    An attack is `played_as` an effect of `Attack`, with the fields that its name `implies`. Any other effect
    has its ranks in one of the `fields` of `Character`. With `subject`, a trait or a thing may come before
    the rank, as in "Weaken Strength 7".
    """

    bearing: Bearing
    cost: int | None = None
    played_as: str = ""
    implies: Mapping[str, Any] = MappingProxyType({})
    fields: tuple[str, ...] = ()
    subject: bool = False


class Modifier(NamedTuple):
    """`words` is a pattern for its spellings, and `field` is where `Attack` has it.

    It costs `per_rank` for each rank of its effect, or `flat` for each rank of its own. `leads` says that it
    may stand before its effect, and `explained` that free words follow it, as in "Limited to Machines".
    One that is `of_use` is played on the attacks that it suits, and is a limit on any other power.
    """

    words: str
    bearing: Bearing
    field: str = ""
    per_rank: int | None = None
    flat: int | None = None
    leads: bool = False
    explained: bool = False
    of_use: bool = False


def _attack(played_as: str, cost: int, subject: bool = False, **implies: Any) -> Effect:
    return Effect(Bearing.ATTACK, cost, played_as, implies, subject=subject)


def _modelled(cost: int | None, *fields: str, subject: bool = False) -> Effect:
    return Effect(Bearing.MODELLED, cost, fields=fields, subject=subject)


def _each(bearing: Bearing, costs: Mapping[str, int | None], subject: bool = False) -> dict[str, Effect]:
    return {name: Effect(bearing, cost, subject=subject) for name, cost in costs.items()}


_MENTAL: dict[str, Any] = {"range": "perception", "resisted_by": "will"}
_BODILY: dict[str, Any] = {"range": "ranged", "resisted_by": "fortitude"}
EFFECTS: dict[str, Effect] = {
    "mental blast": _attack("damage", 4, **_MENTAL),
    "mind control": _attack(
        "affliction", 4, **_MENTAL, cumulative=True, conditions=["dazed", "compelled", "controlled"]
    ),
    "move object": _attack("move object", 2),
    "telekinesis": _attack("move object", 2),
    "damage": _attack("damage", 1),
    "dmg": _attack("damage", 1),
    "strike": _attack("damage", 1),
    "blast": _attack("damage", 2, range="ranged"),
    "affliction": _attack("affliction", 1),
    "dazzle": _attack("affliction", 2, subject=True, range="ranged", one_sense=True, cumulative=True),
    "snare": _attack(
        "affliction",
        3,
        range="ranged",
        resisted_by="dodge",
        overcome_by="damage",
        cumulative=True,
        conditions=["hindered and vulnerable", "defenseless and immobile"],
    ),
    "sleep": _attack("affliction", 2, **_BODILY, conditions=["fatigued", "exhausted", "asleep"]),
    "suffocation": _attack("affliction", 4, **_BODILY, progressive=True),
    "weaken": _attack("weaken", 1, subject=True),
    "nullify": _attack("nullify", 1, subject=True, range="ranged"),
    "energy aura": _attack("damage", 4),
    "protection": _modelled(1, "protection"),
    "force field": _modelled(1, "sustained_protection"),
    "impervious": _modelled(1, "impervious", "impervious_fortitude", "impervious_will", subject=True),
    "regeneration": _modelled(1, "regeneration"),
    "healing": _modelled(2, "healing"),
    "flight": _modelled(2, "flight"),
    "insubstantial": _modelled(5, "insubstantial"),
    "immunity": _modelled(1, subject=True),
    "enhanced": _modelled(None, subject=True),
    "concealment": _modelled(2),
    "invisibility": _modelled(None),
    "deflect": _modelled(1, "deflect"),
    "create": _modelled(2, "create", subject=True),
    "luck control": _modelled(3, "luck_control"),
    "extra limbs": _modelled(1, "extra_limbs"),
    "summon": _modelled(2, subject=True),
    "growth": _modelled(2),
    "shrinking": _modelled(2),
    **_each(Bearing.MAJOR, {"transform": None}, subject=True),
    **_each(
        Bearing.MAJOR,
        {"immortality": 2, "mind reading": 2, "variable": 7}
        | dict.fromkeys(("alternate form", "duplication", "energy absorption", "illusion"))
        | dict.fromkeys(("energy control", "element control", "environment", "magic", "mimic", "shapeshift")),
    ),
    **_each(
        Bearing.MINOR,
        {"senses": 1, "burrowing": 1, "communication": 4, "comprehend": 2, "feature": 1}
        | {"features": 1, "morph": 5, "movement": 2, "power-lifting": 1, "quickness": 1}
        | {"swimming": 1, "remote sensing": None, "super-speed": None},
    ),
    "speed": Effect(Bearing.MINOR, 1, fields=("speed",)),
    "leaping": Effect(Bearing.MINOR, 1, fields=("leaping",)),
    "teleport": Effect(Bearing.MAJOR, 2, fields=("teleport",)),
    "elongation": Effect(Bearing.MINOR, 1),  # `reach` holds it, in feet.
}
FURTHER_POWERS = (
    *("create", "deflect", "luck control", "extra limbs", "summon"),
    *("growth", "shrinking", "environment"),
)
"""Effects that are no attack and no defense, and are played as far as a sheet's words allow."""
MINOR_OPTIONS = (
    *("darkvision", "infravision", "low-light vision", "ultra-hearing", "danger sense", "direction sense"),
    *("wall-crawling", "swinging", "safe fall", "sure-footed", "water walking", "slithering", "trackless"),
    *("life support", "headquarters", "sense"),
)
"""Parts of minor effects that sheets list by themselves."""


def _played(field: str, words: str = "", **more: Any) -> Modifier:
    return Modifier(words or field.replace("_", " "), Bearing.MODELLED, field, **more)


def _of_use(field: str, words: str = "", **more: Any) -> Modifier:
    return _played(field, words, explained=True, of_use=True, **more)


def _major(words: str, **more: Any) -> Modifier:
    return Modifier(words, Bearing.MAJOR, explained=True, **more)


def _harmless(words: str, **more: Any) -> Modifier:
    return Modifier(words, Bearing.HARMLESS, explained=True, **more)


MODIFIERS = (
    _played("area", per_rank=1, leads=True),
    _played("multiattack", r"multi-? ?attack", per_rank=1, leads=True),
    _played("secondary_effect", per_rank=1, leads=True),
    _played("cumulative", per_rank=1, leads=True),
    _played("progressive", per_rank=2, leads=True),
    _played("damaging", per_rank=1, leads=True),
    _played("instant_recovery", per_rank=-1),
    _played("limited_degree", "limited degrees?", per_rank=-1),
    _played("penetrating", flat=1, leads=True),
    _played("affects_insubstantial", flat=1, leads=True),
    _played("affects_corporeal", flat=1, leads=True),
    _played("accurate", flat=1, leads=True),
    _played("inaccurate", flat=-1),
    _played("improved_critical", "improved crit(?:ical)?", flat=1),
    _of_use("reaction", per_rank=3, leads=True),
    *(_of_use(field, per_rank=1, leads=True) for field in ("concentration", "simultaneous", "effortless")),
    _of_use("homing", flat=1, leads=True),
    _of_use("split", flat=1),
    _of_use("check_required", flat=-1),
    _of_use("grab_based", "grab-? ?based", per_rank=-1, leads=True),
    _of_use("sense_dependent", "sense-? ?dependent", per_rank=-1),
    *(
        _of_use(field, per_rank=-1)
        for field in ("unreliable", "fades", "distracting", "tiring", "side_effect", "resistible")
    ),
    *(_major(words, leads=True) for words in ("contagious", "broad")),
    *map(_major, ("feedback", "incurable", "triggered", "uncontrolled")),
    *map(_major, ("variable conditions?", "increased action")),
    _harmless("activation", field="activation", flat=-1),  # Other powers are up before a fight starts.
    _harmless("subtle", flat=1, leads=True),
    _harmless("indirect", flat=1, leads=True),
    _harmless("precise", flat=1, leads=True),
    _harmless("innate", flat=1, leads=True),
    _harmless("selective", field="selective", per_rank=1, leads=True),
    _harmless("sustained", per_rank=0, leads=True),
    _harmless(r"reach(?: \(melee\) [0-9]{1,2})?", field="reach", flat=1),
    _harmless("extended range", field="extended_range", flat=1),
    _harmless("diminished range", field="extended_range", flat=-1),
    *(_harmless(words, flat=1) for words in ("ricochet", "insidious", "reversible")),
    *(_harmless(words, leads=True) for words in ("continuous", "permanent", "dynamic", "affects others")),
    _harmless("affects objects", leads=True),
    *map(_harmless, ("wings", "platform", "gliding")),
    *map(_harmless, ("(?:easily )?removable", "noticeable", "dimensional")),
    *map(_harmless, ("variable descriptors?", "extra conditions?", "increased mass", "descriptors?")),
)
ADVANTAGES = {
    **dict.fromkeys(MODELLED_ADVANTAGES, Bearing.MODELLED),
    **dict.fromkeys(PEACEFUL_ADVANTAGES, Bearing.HARMLESS),
    **dict.fromkeys(OTHER_ADVANTAGES, Bearing.MINOR),
    **dict.fromkeys(("Minion", "Sidekick"), Bearing.MAJOR),
}
ATTACK_EFFECTS = {name: effect for name, effect in EFFECTS.items() if effect.bearing is Bearing.ATTACK}
RANKED_POWERS = {field: name.title() for name, effect in EFFECTS.items() for field in effect.fields} | {
    "impervious": "Impervious Toughness",
    "impervious_fortitude": "Impervious Fortitude",
    "impervious_will": "Impervious Will",
}
"""Each field of `Character` that holds an effect's ranks, and what a sheet calls it."""
FIELD_COSTS = {field: effect.cost or 0 for effect in EFFECTS.values() for field in effect.fields}
"""Points a rank, for each of those."""
_PER_RANK = [each for each in MODIFIERS if each.field and each.per_rank]
EXTRA_COSTS = {each.field: each.per_rank or 0 for each in _PER_RANK if not each.of_use}
"""Points a rank, for each field of `Attack` that changes the price of every rank."""
USE_COSTS = {each.field: each.per_rank or 0 for each in _PER_RANK if each.of_use}
"""The same for the modifiers that hold for an attack and all that is linked to it."""


def effects_that_are(*bearings: Bearing) -> list[str]:
    return [name for name, effect in EFFECTS.items() if effect.bearing in bearings]


def modifiers_that_are(*bearings: Bearing) -> list[Modifier]:
    return [each for each in MODIFIERS if each.bearing in bearings]
