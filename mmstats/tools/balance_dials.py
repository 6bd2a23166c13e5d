"""What `balance` is asked to vary in an encounter, the values that it may try, and a change in words."""

from mmstats.characters import single_traits
from mmstats.characters.encounters import Encounter
from mmstats.characters.field_dials import FIELD_DIALS, FieldDial
from mmstats.characters.lineups import MAX_FIGHTERS, stem
from mmstats.characters.scene_dials import HOLDERS, REROLLS, SceneDial
from mmstats.characters.variants import SHORTHANDS, Dial, copies, dial_named, groups, places_of, trait_named
from mmstats.display import spoken
from mmstats.errors import InputError, choice, fold, quoted
from mmstats.formulas import SIDE_NAMES
from mmstats.sweeps.fight_sweeps import dial_words

_REACH, _MOST_COPIES = 30, 120


def chosen_dial(encounter: Encounter, vary: object, fighter: object) -> Dial | SceneDial:
    if not isinstance(vary, str):
        raise InputError(f'vary must be "pl", "count" or the name of a trait, not {quoted(vary)}.')
    if fold(vary) == fold(REROLLS):
        if fighter is not None:
            raise InputError(f"{REROLLS} belong to no fighter. Leave fighter out.")
        return SceneDial("", REROLLS)
    if fold(vary) in FIELD_DIALS and (fold(vary) != "targets" or fighter is None):
        return _field_dial(encounter, fold(vary), fighter)
    if "." in vary or vary in SHORTHANDS:
        if fighter is not None:
            raise InputError(f"vary={quoted(vary)} names its fighter already. Leave fighter out.")
        fighter, vary = dial_named(vary)
    if (trait := trait_named(vary)) in HOLDERS:
        return _scene_dial(encounter, trait, fighter)
    if fighter is None and trait == "count":
        # The minions if there are any, or else whoever has the most copies, or else the last listed.
        names = [encounter.names[place] for place in places_of(encounter, "villains")]
        counts = copies(names)
        shared = [name if name in counts else stem(name) for name in names]
        villains = reversed(list(zip(shared, encounter.villains, strict=True)))
        fighter = max(villains, key=lambda item: (item[1].minion, counts[item[0]]))[0]
        if {*map(encounter._side_of, places_of(encounter, fighter))} != {1}:
            fighter = "villains"
    name = getattr(fighter, "name", "villains" if fighter is None else fighter)
    dial = Dial(
        name if name in list(groups(encounter)) else choice("fighter", name, groups(encounter)), trait
    )
    if len({encounter._side_of(place) for place in dial.places(encounter)}) > 1:
        raise InputError(f"{quoted(dial.fighter)} is on both sides. Name one of them, or heroes or villains.")
    if trait in single_traits.SETTINGS or dial.reading(encounter) is None:
        raise InputError(
            f"{trait} is no number for {dial.fighter}, so it cannot be balanced by. Try compare."
        )
    return dial


def _field_dial(encounter: Encounter, trait: str, fighter: object) -> FieldDial:
    if fighter is not None:
        raise InputError(f"{trait} belongs to no fighter. Leave fighter out.")
    dial = FieldDial("", trait)
    if dial.reading(encounter) is None and trait == "targets":
        raise InputError("targets cannot be balanced by: no area in this encounter has a number of them.")
    if dial.reading(encounter) is None:
        raise InputError(f"{trait} can be balanced by only on a field. Give a distance to start from.")
    return dial


def _scene_dial(encounter: Encounter, trait: str, part: object) -> SceneDial:
    dial = (
        SceneDial.only(encounter, trait) if part is None else SceneDial(str(part), trait).spelled(encounter)
    )
    if dial.reading(encounter) is None:
        hint = "Give it uses to start from, or try compare." if trait == "uses" else "Try compare."
        raise InputError(f"{trait} is no number for {dial.part}, so it cannot be balanced by. {hint}")
    return dial


def helps_heroes(encounter: Encounter, dial: Dial | SceneDial) -> bool | None:
    """Whether more of it does; None if only fights can tell, as where downing enough minions wins."""
    if (
        isinstance(dial, SceneDial)
        or dial.trait in single_traits.ENTRANCE
        or dial.trait in ("speed", "leaping", "teleport", "targets")
        or encounter._is_scene
        or encounter.rules.custom
    ):
        return None
    return dial.places(encounter)[0] < len(encounter.heroes)


def dial_values(encounter: Encounter, dial: Dial | SceneDial, start: int) -> range:
    if isinstance(dial, FieldDial):
        return dial.values(encounter, start)
    if isinstance(dial, Dial) and dial.trait == "count":
        places = dial.places(encounter)
        side = SIDE_NAMES[encounter._side_of(places[0])]
        alone = side != "bystanders" and len(places) == len(getattr(encounter, side))
        room = MAX_FIGHTERS - len(encounter.fighters) + start
        return range(int(alone), min(max(_MOST_COPIES, 2 * start), room) + 1)
    lowest, highest = dial.limits
    lowest = start - _REACH if dial.trait == "initiative" else lowest
    return range(min(lowest, start), max(min(start + _REACH, highest), start) + 1)


def column_words(trait: str) -> str:
    return "rerolls" if trait == REROLLS else spoken(trait)


def step_words(what: str, was: int, value: int) -> str:
    if value == was:
        return f"keep {what} at {value}"
    return f"{'raise' if value > was else 'lower'} {what} from {was} to {value}"


def change_words(dial: Dial | SceneDial, was: int, value: int, where: str = "") -> str:
    """As an instruction."""
    if isinstance(dial, Dial) and dial.trait == "count" and value != was:
        one = {"heroes": "hero", "villains": "villain", "bystanders": "bystander"}.get(
            dial.fighter, dial.fighter
        )
        if not value:
            return f"leave out {'every ' * (was > 1)}{one}{where}"
        return f"use {value} {dial.several if value > 1 else one}{where} instead of {was}"
    if isinstance(dial, Dial) and dial.trait == "arrives" and value != was:
        who = "the " * (dial.fighter in SIDE_NAMES) + dial.fighter
        return f"have {who} arrive in round {value} instead of round {was}{where}"
    if dial.trait == "round" and value != was:
        return f"change {dial_words(dial)}{where} from {was} to {value}"
    return step_words(dial_words(dial) + where, was, value)
