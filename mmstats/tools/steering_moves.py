"""What a game master can notice in the middle of a scene, and what can be done about it.

Each move is a version of the encounter in which a formula waits for the sign.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from operator import attrgetter
from typing import Any, NamedTuple

from mmstats.characters.character import Character
from mmstats.characters.encounters import Encounter
from mmstats.characters.lineups import stem
from mmstats.characters.scene_dials import clocks
from mmstats.characters.variants import leader_of
from mmstats.display import plural
from mmstats.formulas import program_of
from mmstats.rules.effects import base_dc

_PL = attrgetter("pl")
WAYS = ("badly", "too well")
_MOB, _MOB_BELOW = 4, 3
"""How many minions come as help, and how far below the heroes' PL they are if the scene has none."""


class Sign(NamedTuple):
    words: str
    condition: str

    @property
    def formula(self) -> str:
        """There is nothing to steer once a side is gone, and no help must come to one that has lost."""
        return f"{self.condition} and standing('heroes') and standing('villains')"


class Move(NamedTuple):
    """Moves of one `kind` differ only in strength."""

    kind: str
    words: str
    version: Callable[[], Encounter]


def signs(encounter: Encounter, way: str, rounds: float) -> list[Sign]:
    """Those that fit this encounter. `rounds` is its usual length."""
    half, late = (max(round(share * rounds), 2) for share in (0.5, 0.75))
    watched, party = bool(encounter.bystanders), len(encounter.heroes)
    if way == "badly":
        found = [Sign("a hero is out", "out('heroes')")] * (party > 1)
        found += [Sign("two heroes are out", "out('heroes') >= 2")] * (party > 3)
        found += [Sign("a bystander is out", "out('bystanders')")] * watched
        found += [Sign("a hero is staggered", "staggered('heroes')")]
        found += [Sign(f"it is round {late} or later", f"round >= {late}")]
    else:
        safe = f"no hero{' or bystander' * watched} is out"
        nobody = "not out('heroes')" + " and not out('bystanders')" * watched
        found = [
            Sign(f"a foe is staggered and {safe}", f"staggered('villains') and {nobody}"),
            *(
                Sign(f"it is round {start} or later and {safe}", f"round >= {start} and {nobody}")
                for start in sorted({half, late})
            ),
            Sign(safe, nobody),
        ]
    return found


def _ruled(encounter: Encounter, sign: str, who: str, **changes: str) -> Encounter:
    added = [
        {"name": f"The dial's {name}", "changes": name, "to": f"({to}) if {sign} else value", "who": who}
        for name, to in changes.items()
    ]
    return encounter.replace(rules=encounter.rules.replace(custom=[*encounter.rules.custom, *added]))


def _changed(encounter: Encounter, changes: Mapping[int, Mapping[str, Any]]) -> Encounter:
    return encounter._with_fighters(
        [
            each.replace(**changes[place]) if place in changes else each
            for place, each in enumerate(encounter.fighters)
        ]
    )


def _fleeing(encounter: Encounter, when: str, places: list[int]) -> Encounter:
    had = {place: encounter.fighters[place].flees for place in places}
    return _changed(
        encounter, {place: {"flees": f"({old}) or {when}" if old else when} for place, old in had.items()}
    )


def _reinforced(encounter: Encounter, sign: str, model: Character, count: int) -> Encounter:
    fresh = dict.fromkeys(("flees", "bruises", "staggered", "fatigue", "surprised"))
    # Under a name of their own, they count towards none of the scene's formulas but those about the side.
    helper = model.replace(name="Reinforcement", arrives=sign, **fresh)
    return encounter._version(villains=[*encounter.villains, *[helper] * count])


def _with_clock(encounter: Encounter, sign: str, result: str, rounds: int) -> Encounter:
    def later(formula: str) -> str:
        spans = {step.span for step in program_of(formula) if step.word == "round"}
        for start, end in sorted(spans, reverse=True):
            formula = f"{formula[:start]}(round - {rounds} * ({sign} and 1)){formula[end:]}"
        return formula

    return encounter.replace(
        endings=[
            each.replace(name=each.name, when=later(each.when))
            if each.result == result and clocks(each.when)
            else each
            for each in encounter.endings
        ]
    )


def _clock_moves(encounter: Encounter, sign: str, result: str) -> Iterator[Move]:
    if names := [each.name for each in encounter.endings if each.result == result and clocks(each.when)]:
        for rounds in (1, 2):
            words = f"Put off {' and '.join(f'“{name}”' for name in names)} by {plural(rounds, 'round')}."
            yield Move("clock", words, partial(_with_clock, encounter, sign, result, rounds))


def _easing(encounter: Encounter, sign: str) -> Iterator[Move]:
    leader, first = leader_of(encounter), len(encounter.heroes)
    name, ruled = encounter.names[leader], partial(_ruled, encounter, sign)
    fleeing = partial(_fleeing, encounter)
    minions = [place for place, each in enumerate(encounter.villains, first) if each.minion]
    others = [place for place, each in enumerate(encounter.villains, first) if not each.minion]
    if minions and others:
        yield Move("rout", "The minions flee.", partial(fleeing, sign, minions))
    if others:
        words = f"{name} flees if staggered." if len(others) == 1 else "Staggered foes flee."
        yield Move("flight", words, partial(fleeing, f"staggered and {sign}", others))
        words = f"{name} gloats, and loses its turn in even rounds."
        yield Move("turns", words, partial(ruled, name, turns="value * (round % 2)"))
    for size in (2, 5):
        words = f"The foes pull their punches: their DCs are {size} lower."
        yield Move("rank", words, partial(ruled, "villains", rank=f"max(value - {size}, min(value, 0))"))
        words = f"The heroes see an opening: +{size} on attack checks."
        yield Move("attack", words, partial(ruled, "heroes", attack=f"value + {size}"))
    words = "The foes tire: −2 on their resistance checks."
    yield Move("resistance", words, partial(ruled, "villains", resistance="value - 2"))


def _hardening(encounter: Encounter, sign: str) -> Iterator[Move]:
    leader = leader_of(encounter)
    name, ruled = encounter.names[leader], partial(_ruled, encounter, sign)
    reinforced = partial(_reinforced, encounter, sign)
    if minion := next((each for each in encounter.villains if each.minion), None):
        numbers = f"the numbers of {stem(minion.name)}"
    else:
        pl = max(max(each.pl for each in encounter.heroes) - _MOB_BELOW, 1)
        minion = Character(pl=pl, minion=True)
        numbers = (
            f"every defense {pl}, close attack {pl:+}, Damage DC {base_dc('damage', encounter.rules) + pl}"
        )
    words = f"{_MOB} minions arrive as the next round starts, with {numbers}."
    yield Move("help", words, partial(reinforced, minion, _MOB))
    if others := [each for each in encounter.villains if not each.minion]:
        for model in {each.pl: each for each in (min(others, key=_PL), max(others, key=_PL))}.values():
            words = f"One more foe arrives as the next round starts, with the numbers of {stem(model.name)}."
            yield Move("ally", words, partial(reinforced, model, 1))
        yield Move(
            "turns", f"{name} takes one more turn each round.", partial(ruled, name, turns="value + 1")
        )
    for size in (2, 5):
        words = f"The foes stop holding back: +{size} on attack checks, and their DCs are {size} higher."
        raised = f"value + {size}"
        yield Move("rank", words, partial(ruled, "villains", attack=raised, rank=raised))
        words = f"The foes dig in: +{size} on their resistance checks."
        yield Move("resistance", words, partial(ruled, "villains", resistance=raised))


def moves(encounter: Encounter, way: str, sign: Sign) -> list[Move]:
    result, others = ("loss", _easing) if way == "badly" else ("win", _hardening)
    # A clock must stay put off as the last foe falls, since endings are tested before a side's defeat.
    return [*_clock_moves(encounter, sign.condition, result), *others(encounter, sign.formula)]


def early_moves(encounter: Encounter, favorite: str | None) -> Iterator[Move]:
    """Those that no formula can hold back. `favorite` is the attack that the leader makes most."""
    leader = leader_of(encounter)
    points = {
        place: {"hero_points": encounter._hero_points_of(place) + 1}
        for place, each in enumerate(encounter.heroes)
        if not each.minion
    }
    if points:
        yield Move("points", "Give each hero one more hero point.", partial(_changed, encounter, points))
    if favorite and sum(not each.reaction for each in encounter.fighters[leader].attacks) > 1:
        words = f"{encounter.names[leader]} never uses {favorite}."
        yield Move("never", words, partial(_without, encounter, leader, favorite))
    if not encounter.fighters[leader].minion:
        words = "Take two more rerolls of a foe's knockout, paying a hero point for each."
        yield Move("rerolls", words, partial(encounter.replace, gm_rerolls=encounter.gm_rerolls + 2))


def _without(encounter: Encounter, place: int, attack: str) -> Encounter:
    tactics = encounter._tactics_of(place)
    opening = [each for each in tactics.opening if each != attack]
    return _changed(
        encounter, {place: {"tactics": tactics.replace(never=[*tactics.never, attack], opening=opening)}}
    )
