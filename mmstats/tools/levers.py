"""The one number of an encounter or an adventure that `balance` moves, and the version at each value."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from mmstats.characters.adventure_variants import BETWEEN, places_changed, restaged, unswitched
from mmstats.characters.adventures import Adventure
from mmstats.characters.encounters import Encounter
from mmstats.characters.scene_dials import SceneDial
from mmstats.characters.variants import SHORTHANDS, Dial
from mmstats.display import in_words
from mmstats.errors import InputError, fold, quoted
from mmstats.sweeps.fight_sweeps import dial_words
from mmstats.tools.balance_dials import change_words, chosen_dial, dial_values, helps_heroes, step_words

Subject = TypeVar("Subject", Encounter, Adventure)
_MOST_BETWEEN = {"rest": 120, "award": 10}


@dataclass(frozen=True)
class Lever(Generic[Subject]):
    """
    Attributes:
        uneven: Whether fighters or scenes differ in it. A value is then the highest; all move by one step.
        rising: Whether more of it helps the heroes; None if only fights can tell.
    """

    trait: str
    words: str
    start: int
    values: range
    version: Callable[[int], Subject]
    change: Callable[[int], str]
    uneven: bool
    rising: bool | None = None

    def instruction(self, value: int) -> str:
        if not self.uneven:
            return self.change(value)
        if not (step := value - self.start):
            return f"leave {self.words} unchanged"
        highest = f"the highest from {self.start} to {value}"
        return f"{'raise' if step > 0 else 'lower'} {self.words} by {abs(step)} ({highest})"


def of_encounter(encounter: Encounter, dial: Dial | SceneDial) -> Lever[Encounter]:
    start = dial.reading(encounter) or 0
    return Lever(
        dial.trait,
        dial_words(dial),
        start,
        dial_values(encounter, dial, start),
        partial(dial.moved, encounter),
        partial(change_words, dial, start),
        len(_levels(encounter, dial)) > 1,
        helps_heroes(encounter, dial),
    )


def of_adventure(adventure: Adventure, vary: object, fighter: object, scene: object) -> Lever[Adventure]:
    if not isinstance(vary, str):
        raise InputError(f'vary must be "pl", "count", "rest" or the name of a trait, not {quoted(vary)}.')
    if fold(vary) not in BETWEEN:
        return _in_scenes(adventure, vary, fighter, scene)
    if fighter is not None:
        raise InputError(f"{fold(vary)} belongs to no fighter. Leave fighter out.")
    return _between(adventure, fold(vary), scene)


def _levels(encounter: Encounter, dial: Dial | SceneDial) -> set[int]:
    if isinstance(dial, Dial) and dial.trait != "count":
        return {*dial.readings(encounter).values()}
    return {dial.reading(encounter) or 0}


def _where(adventure: Adventure, places: list[int], word: str, everywhere: int) -> str:
    if len(places) == everywhere > 1:
        return f" {word} each scene"
    return f" {word} {in_words([adventure.names[place] for place in places])}"


def _between(adventure: Adventure, key: str, scene: object) -> Lever[Adventure]:
    places = places_changed(adventure, [key], scene)[key]
    had = {place: getattr(adventure.scenes[place], key) for place in places}
    start, words = max(had.values()), f"the {BETWEEN[key]}"
    words += _where(adventure, places, "after", len(adventure.scenes) - 1)

    def version(value: int) -> Adventure:
        moved = {place: max(each + value - start, 0) for place, each in had.items()}
        return restaged(adventure, unswitched(adventure), **{key: moved})

    values, uneven = range(max(_MOST_BETWEEN[key], start) + 1), len(set(had.values())) > 1
    return Lever(key, words, start, values, version, lambda to: step_words(words, start, to), uneven, True)


def _name_of(vary: str, fighter: object) -> str:
    """As a sweep would be given it, which settles the scenes."""
    if fighter is not None and "." not in vary and vary not in SHORTHANDS:
        return f"{getattr(fighter, 'name', fighter)}.{vary}"
    return vary if "." in vary or vary in SHORTHANDS else "villains.pl"  # Every scene has some.


def _in_scenes(adventure: Adventure, vary: str, fighter: object, scene: object) -> Lever[Adventure]:
    encounters, name = unswitched(adventure), _name_of(vary, fighter)
    dials, refusals = dict[int, Dial | SceneDial](), list[InputError]()
    for place in places_changed(adventure, [name], scene)[name]:
        try:
            dials[place] = chosen_dial(encounters[place], vary, fighter)
        except InputError as error:
            refusals.append(error)
    if not dials:
        raise refusals[0]
    if len({*dials.values()}) > 1:
        raise InputError(f"say whose {vary} to vary, with fighter; or in which scene, with scene.")
    had = {place: dial.reading(encounters[place]) or 0 for place, dial in dials.items()}
    allowed = {place: dial_values(encounters[place], dial, had[place]) for place, dial in dials.items()}
    lead = max(had, key=had.__getitem__)
    dial, start = dials[lead], had[lead]
    of_party = isinstance(dial, Dial) and dial.places(encounters[lead])[0] < len(encounters[lead].heroes)
    where = (
        ""
        if of_party and len(had) == len(encounters)
        else _where(adventure, list(had), "in", len(encounters))
    )

    def version(value: int) -> Adventure:
        moved = list(encounters)
        for place, own in allowed.items():
            moved[place] = dial.moved(moved[place], min(max(had[place] + value - start, own[0]), own[-1]))
        return restaged(adventure, moved)

    levels = {level for place in had for level in _levels(encounters[place], dial)}
    words = dial_words(dial) + where
    return Lever(
        dial.trait,
        words,
        start,
        allowed[lead],
        version,
        lambda to: change_words(dial, start, to, where),
        len(levels) > 1,
    )
