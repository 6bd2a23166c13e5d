"""An encounter with some things changed, each named by a word or as FIGHTER.TRAIT."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle, islice
from typing import Any, NamedTuple

from mmstats.characters import scaling, single_traits
from mmstats.characters.attacks import MOST_TARGETS
from mmstats.characters.character import Character
from mmstats.characters.encounters import Encounter
from mmstats.characters.field_dials import FIELD_DIALS, FieldDial
from mmstats.characters.lineups import MAX_FIGHTERS, stem
from mmstats.characters.presets import TACTICS_FIELDS, with_tactics
from mmstats.characters.scene_dials import HOLDERS, REROLLS, SceneDial
from mmstats.characters.summons import MOST_SUMMONED
from mmstats.characters.traits import MAX_PL
from mmstats.display import several_of, spoken
from mmstats.errors import LIMIT, InputError, choice, quoted, unknown, whole
from mmstats.formulas import SIDE_NAMES
from mmstats.rules.conditions import EXHAUSTED
from mmstats.rules.effects import ROUND_LIMIT
from mmstats.rules.options import DEFAULTS
from mmstats.rules.traits import ABILITIES, DEFENSES, LOWEST_ABILITY, MODELLED_ADVANTAGES

FIELDS = (*SIDE_NAMES, *TACTICS_FIELDS, "surprised", "rules")
SHORTHANDS = {
    "party_size": "heroes.count",
    "villain_count": "villains.count",
    "hero_pl": "heroes.pl",
    "villain_pl": "villains.pl",
}
_TRAIT_WORDS = {
    "bonus": "attack bonus",
    "rank": "effect rank",
    "arrives": "arrival",
    "flees": "reason to flee",
    "summons": "number of creatures",
    "summon_pl": "creatures' PL",
}


def copies(names: Iterable[str]) -> dict[str, int]:
    """How many share each name but for a number. One that is alone keeps its number."""
    found = defaultdict[str, list[str]](list)
    for name in names:
        found[stem(name)].append(name)
    return {(name if len(set(same)) > 1 else same[0]): len(same) for name, same in found.items()}


def groups(encounter: Encounter) -> dict[str, list[int]]:
    """The places that each name picks: a side, all the copies of a fighter, or one fighter."""
    found = defaultdict[str, list[int]](list)
    for place, name in enumerate(encounter.names):
        found[stem(name)].append(place)
    sides = defaultdict[str, list[int]](list)
    for place in range(len(encounter.fighters)):
        sides[SIDE_NAMES[encounter._side_of(place)]].append(place)
    return {**found, **{name: [place] for place, name in enumerate(encounter.names)}, **sides}


def leader_of(encounter: Encounter) -> int:
    """The place of the villain of the highest PL, and of a minion only if all are."""
    places = range(len(encounter.heroes), len(encounter.heroes) + len(encounter.villains))
    return max(places, key=lambda place: (not encounter.fighters[place].minion, encounter.fighters[place].pl))


def places_of(encounter: Encounter, fighter: object) -> list[int]:
    known = groups(encounter)
    name = fighter.name if isinstance(fighter, Character) else fighter
    return known[name if isinstance(name, str) and name in known else choice("fighter", name, known)]


class Dial(NamedTuple):
    """One trait of some fighters, or their `count`."""

    fighter: str
    trait: str

    def __str__(self) -> str:
        if self.trait == "count":
            return f"number of {self.several.removeprefix('of ')}"
        trait = _TRAIT_WORDS.get(self.trait, spoken(self.trait))
        trait = trait.title() if trait in (*DEFENSES, *ABILITIES) else trait
        return f"{self.fighter}' {trait}" if self.fighter in SIDE_NAMES else f"{self.fighter}'s {trait}"

    @property
    def several(self) -> str:
        """What follows a number of them."""
        return self.fighter if self.fighter in SIDE_NAMES else several_of(self.fighter)

    @property
    def limits(self) -> tuple[int, int]:
        """The lowest and the highest value that it makes sense to try."""
        lowest = {
            "pl": 1,
            "arrives": 1,
            "targets": 1,
            "summon_pl": 1,
            "initiative": -LIMIT,
            **dict.fromkeys(ABILITIES, LOWEST_ABILITY),
        }
        highest = {"pl": MAX_PL, "insubstantial": 4, "hero_points": 100, **MODELLED_ADVANTAGES}
        highest |= {"arrives": ROUND_LIMIT, "fatigue": EXHAUSTED, "targets": MOST_TARGETS}
        highest |= {"summons": MOST_SUMMONED, "summon_pl": MAX_PL}
        return lowest.get(self.trait, 0), highest.get(self.trait, LIMIT)

    def places(self, encounter: Encounter) -> list[int]:
        """A count of "Thug" takes in "Thug 2", though the first has that very name."""
        places = places_of(encounter, self.fighter)
        if self.trait != "count" or self.fighter in SIDE_NAMES or len(places) > 1:
            return places
        names = encounter.names
        side = [at for at in range(len(names)) if encounter._side_of(at) == encounter._side_of(places[0])]
        return sorted({*places, *(at for at in side if stem(names[at]) == names[places[0]])})

    def readings(self, encounter: Encounter) -> dict[int, int]:
        """The trait of each of these fighters for whom it is a number, by place."""

        def read(place: int) -> Any:
            fighter = encounter.fighters[place]
            if self.trait in ("bonus", "rank") and all(
                getattr(a, self.trait) is None for a in fighter.attacks
            ):
                return None
            if self.trait == "targets":
                return single_traits.most_targets(fighter, encounter.distance is None)
            if self.trait == "hero_points":
                return encounter._hero_points_of(place)
            return single_traits.trait_value(fighter, self.trait)

        values = {place: read(place) for place in self.places(encounter)}
        if self.trait == "arrives" and not any(values.values()):
            return dict.fromkeys(values, 1)
        return {place: value for place, value in values.items() if type(value) is int}

    def reading(self, encounter: Encounter) -> int | None:
        """The count, or the highest of the trait; None if it is no number."""
        if self.trait == "count":
            return len(self.places(encounter))
        return max(self.readings(encounter).values(), default=None)

    def moved(self, encounter: Encounter, value: int) -> Encounter:
        """With this `reading`. All move by one step, so that minions do not take on their leader's trait."""
        if self.trait in ("count", "pl"):
            return varied(encounter, {f"{self.fighter}.{self.trait}": value})
        fighters, readings = list(encounter.fighters), self.readings(encounter)
        for place, had in readings.items():
            wanted = max(had + value - max(readings.values()), min(had, self.limits[0]))
            fighters[place] = single_traits.with_trait(fighters[place], self.trait, wanted)
        return encounter._with_fighters(fighters)

    def turned(self, encounter: Encounter, places: Sequence[int], value: Any) -> dict[int, list[Character]]:
        """Who takes each of these places. Power levels keep their distances from the highest."""
        chosen = [encounter.fighters[place] for place in places]
        if self.trait == "count":
            return self._counted(encounter, places, whole("count", value, 0, MAX_FIGHTERS))
        if self.trait == "targets" and not any(map(single_traits.has_area, chosen)):
            raise InputError(f"targets cannot be varied for {self.fighter}, with no area attack.")
        if self.trait in single_traits.OF_CREATURES and not any(each.summons for each in chosen):
            raise InputError(f"{self.trait} cannot be varied for {self.fighter}, with no creature to summon.")
        if self.trait == "pl":
            step = whole("pl", value, 0, MAX_PL) - max(each.pl for each in chosen)
            changed = [scaling.at_pl(each, max(each.pl + step, min(value, 1))) for each in chosen]
        else:
            changed = [single_traits.with_trait(each, self.trait, value) for each in chosen]
        return {place: [each] for place, each in zip(places, changed, strict=True)}

    def _counted(self, encounter: Encounter, places: Sequence[int], count: int) -> dict[int, list[Character]]:
        """The last are left out, or the fighters are repeated in turn."""
        if len({encounter._side_of(place) for place in places}) > 1:
            raise InputError(f"{quoted(self.fighter)} is on both sides. Count heroes or villains instead.")
        chosen, taken = [encounter.fighters[place] for place in places], set(encounter.names)
        result = {
            place: [each] * (at < count) for at, (place, each) in enumerate(zip(places, chosen, strict=True))
        }
        several = copies(encounter.names)
        for place in islice(cycle(places), max(count - len(chosen), 0)):
            each = encounter.fighters[place]
            if "name" in each._given:
                # The number of a lone "Agent 47" is part of its name.
                base = each.name if each.name in several and not each.name.endswith(" 1") else stem(each.name)
                numbered = (f"{base} {'#' * base[-1].isdigit()}{n}" for n in range(1, 3 * MAX_FIGHTERS))
                free = (name for name in numbered if name not in taken)
                if result[place][0].name == base:  # Or its name would pick it alone among its copies.
                    result[place][0] = each.replace(name=next(free))
                each = each.replace(name=next(free))
                taken |= {each.name, result[place][0].name}
            result[places[-1]].append(each)
        return result


def trait_named(typed: object) -> str:
    """Of a fighter, or of a part of the scene."""
    return single_traits.trait_name(typed, "count", *HOLDERS)


def dial_named(name: str) -> Dial | SceneDial:
    if name == REROLLS:
        return SceneDial("", name)
    if name in FIELD_DIALS:
        return FieldDial("", name)
    holder, _, typed = SHORTHANDS.get(name, name).rpartition(".")
    return SceneDial(holder, trait) if (trait := trait_named(typed)) in HOLDERS else Dial(holder, trait)


def caption(name: str) -> str:
    """What is varied, as a designer would say it."""
    if name == "custom":
        return "custom rules"
    return str(dial_named(name)) if "." in name or name in (REROLLS, *FIELD_DIALS) else spoken(name)


def check_name(name: str) -> None:
    if "." not in name and name not in (known := [*FIELDS, REROLLS, *FIELD_DIALS, *SHORTHANDS, *DEFAULTS]):
        raise InputError(f"{unknown('thing to vary', name, known)} A fighter's trait is written NAME.TRAIT.")


def varied(encounter: Encounter, changes: Mapping[str, Any]) -> Encounter:
    """Fields, rules and the scene change first, then power levels, other traits and counts.

    A fighter goes by the name that it has once the sides are set, whatever its PL becomes.
    """
    for name in changes:
        check_name(name)
    if (room := changes.get("room", encounter.room)) is not None:
        # Only the finished version need fit in it.
        others = {name: value for name, value in changes.items() if name != "room"}
        return varied(encounter._version(room=None), others)._version(room=room)
    if sides := {
        name: () if changes[name] is None else changes[name] for name in SIDE_NAMES if name in changes
    }:
        encounter = encounter._with_sides(**sides)
    if tactics := {name: changes[name] for name in TACTICS_FIELDS if name in changes}:
        encounter = with_tactics(encounter, tactics)
    if fields := {name: changes[name] for name in ("surprised", "rules") if name in changes}:
        encounter = encounter._version(**fields)
    if house := {name: value for name, value in changes.items() if name in DEFAULTS}:
        encounter = encounter._version(rules=encounter.rules.replace(**house))
    named = [(dial_named(name), value) for name, value in changes.items() if name not in (*FIELDS, *DEFAULTS)]
    if len(dict(named)) < len(named):
        raise InputError(f"one trait is varied twice in {', '.join(changes)}. Give it once.")
    # A part that is switched off goes last, as its other traits may be varied too.
    for part, value in sorted(named, key=lambda item: item[0].trait == "on"):
        encounter = part.moved(encounter, value) if isinstance(part, SceneDial) else encounter
    dials = [(dial, value) for dial, value in named if isinstance(dial, Dial)]
    dials.sort(
        key=lambda item: (item[0].trait != "pl", item[0].trait == "count", item[0].fighter in SIDE_NAMES)
    )
    # Each fighter's first place is kept beside it, since counts move the later ones.
    wanted = [set(dial.places(encounter)) for dial, _ in dials]
    tags = list(range(len(encounter.fighters)))
    for (dial, value), first_places in zip(dials, wanted, strict=True):
        places = [place for place, tag in enumerate(tags) if tag in first_places]
        turned = dial.turned(encounter, places, value) if places else {}
        taking = [turned.get(place, [each]) for place, each in enumerate(encounter.fighters)]
        members = defaultdict[str, list[Character]](list)
        for place, some in enumerate(taking):
            members[SIDE_NAMES[encounter._side_of(place)]] += some
        origins = [place for place, some in enumerate(taking) for _ in some]
        encounter = encounter._with_sides(origins, **members)
        tags = [tags[place] for place in origins]
    return encounter
