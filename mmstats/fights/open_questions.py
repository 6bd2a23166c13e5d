"""What the figures leave open: each trait and switch that could move them, as a version to play."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce
from typing import NamedTuple

from mmstats.characters.encounters import Encounter
from mmstats.characters.field_traits import MOVEMENT
from mmstats.characters.lineups import stem
from mmstats.characters.switches import among, switch_names
from mmstats.errors import fold
from mmstats.fights.field_notes import DUEL_WITHOUT_FIELD
from mmstats.fights.not_modelled import combatants, omissions, with_unread_words
from mmstats.fights.scene_slips import some
from mmstats.fights.stand_ins import StandIn, stand_in

FIELD_FEET = 60
UNREAD_PART = "part of the sheet"
_SWITCHED_OFF, _ON_A_FIELD = " (conditional, switched off)", " (only on a field)"
Change = Callable[[Encounter], Encounter]


class Question(NamedTuple):
    """A version to play. Without a `change` there is no stand-in.

    Attributes:
        kind: "trait", "switch", "movement", "together" or "unread".
        favors: 1 if it can only help the heroes, -1 if only the villains, and 0 if it might be either.
        side: Whose it is, as in SIDE_NAMES; None for a switch that both sides have.
    """

    kind: str
    fighter: str
    trait: str
    words: str = ""
    change: Change | None = None
    favors: int = 0
    side: int | None = None


def on_a_field(encounter: Encounter) -> Encounter:
    return encounter if encounter.distance is not None else encounter._version(distance=FIELD_FEET, room=None)


def _given(names: Sequence[str], stand_in: StandIn, encounter: Encounter) -> Encounter:
    foes, fighters = (encounter.villains, encounter.heroes), list(encounter.fighters)
    for place, (name, fighter) in enumerate(combatants(encounter)):
        if name in names:
            fighters[place] = stand_in.given(fighter, foes[encounter._side_of(place)])
    return encounter._with_fighters(fighters)


def _switched_on(name: str, encounter: Encounter) -> Encounter:
    if not _is_open(name, encounter):
        return encounter
    return encounter._version(switches={**encounter.switches, name: True})


def _is_open(switch: str, encounter: Encounter) -> bool:
    return bool(among({switch: True}, encounter.fighters)) and fold(switch) not in map(
        fold, encounter.switches
    )


def _slowed(names: Sequence[str], encounter: Encounter) -> Encounter:
    """On a field, but without their movement. A scene that has its own field plays that already."""
    if encounter.distance is not None:
        return encounter
    slow = StandIn("", lambda each, _: each.replace(speed=min(each.speed, 0), leaping=None, teleport=None))
    return on_a_field(_given(names, slow, encounter))


def _switches(encounters: Sequence[Encounter]) -> Iterator[Question]:
    holders, names = defaultdict[str, dict[str, int]](dict), dict[str, str]()
    for encounter in encounters:
        for place, (name, fighter) in enumerate(combatants(encounter)):
            for switch in switch_names([fighter]):
                if switch not in fighter.switched_on and _is_open(switch, encounter):
                    holders[names.setdefault(fold(switch), switch)][name] = encounter._side_of(place)
    for switch, sides in holders.items():
        side = None if len(set(sides.values())) > 1 else next(iter(sides.values()))
        yield Question("switch", some(list(sides)), switch, "is on", partial(_switched_on, switch), 0, side)


def _traits(encounters: Sequence[Encounter]) -> Iterator[Question]:
    """Numbered copies share a question."""
    holders = defaultdict[tuple[str, int, str, str], dict[str, None]](dict)
    found: dict[tuple[str, int, str, str], StandIn | None] = {}
    for encounter in encounters:
        places = {name: place for place, name in enumerate(encounter.names)}
        for name, trait, decisive in omissions(encounter):
            if decisive and not trait.endswith((_SWITCHED_OFF, _ON_A_FIELD)):
                key = ("trait", encounter._side_of(places[name]), stem(name), trait)
                holders[key][name] = None
                if key not in found:
                    found[key] = stand_in(trait, encounter.fighters[places[name]])
        if encounter.distance is None and DUEL_WITHOUT_FIELD not in encounter._order_notes:
            for name, fighter in combatants(encounter):
                if moves := [
                    f"{each.title()} {rank}" for each in MOVEMENT if (rank := getattr(fighter, each)) > 0
                ]:
                    holders["movement", encounter._side_of(places[name]), stem(name), ", ".join(moves)][
                        name
                    ] = None
    for key, names in holders.items():
        (kind, side, _, trait), who = key, some(list(names))
        if kind == "movement":
            words = f"counts for as much as on a field at {FIELD_FEET} feet"
            yield Question(kind, who, trait, words, partial(_slowed, list(names)), 1 - 2 * side, side)
        elif each := found[key]:
            favors = (1 - 2 * side) * (1 if each.helps else -1)
            yield Question(kind, who, trait, each.words, partial(_given, list(names), each), favors, side)
        else:
            yield Question(kind, who, trait)


def questions(encounters: Sequence[Encounter]) -> list[Question]:
    """For one encounter, or the scenes of an adventure."""
    unread = dict.fromkeys(name for each in encounters for name in with_unread_words(each))
    told = [Question("unread", some(list(unread)), UNREAD_PART)] * bool(unread)
    return [*_traits(encounters), *_switches(encounters), *told]


def together(parts: Sequence[Question], fighter: str, trait: str) -> Question:
    """Several as one version. They are all movement, or none is."""
    changes = [each.change for each in parts if each.change]
    favors = {each.favors for each in parts}

    def change(encounter: Encounter) -> Encounter:
        if parts[0].kind == "movement" and encounter.distance is None:
            slowed = reduce(lambda version, one: one(version)._version(distance=None), changes, encounter)
            return on_a_field(slowed)
        return reduce(lambda version, one: one(version), changes, encounter)

    if parts[0].kind == "movement":
        return parts[0]._replace(fighter=fighter, trait=trait, change=change)
    agreed = favors.pop() if len(favors) == 1 else 0
    return Question("together", fighter, trait, "all count at once", change, agreed, parts[0].side)
