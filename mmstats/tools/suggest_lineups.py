"""The lineups that `suggest` tries: foes drawn for each kind of encounter, on a ladder of strengths."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import cycle, islice
from typing import NamedTuple

import numpy as np

from mmstats.characters.character import Character
from mmstats.characters.encounters import Encounter, checked_side
from mmstats.characters.foes import foes
from mmstats.characters.lineups import MAX_FIGHTERS, stem
from mmstats.characters.scaling import at_pl, exposed
from mmstats.characters.traits import MAX_PL
from mmstats.errors import InputError
from mmstats.fights.field_notes import unused_traits

_SPAN = 10
"""How many power levels a ladder reaches on either side of its first guess."""
_MOST_MINIONS, _MOST_OTHERS = 24, 8
_HORDE, _HORDE_FOR_EACH, _LARGEST_HORDE, _HORDE_GROWTH = "horde", (2, 8), 48, 1.12
_SAME_FAMILY, _USED = 500.0, 0.002
"""What the odds of being drawn are multiplied by, for the leader's family and for one already drawn."""
_FOLLOWERS = ("support", "guardian", "trickster")
"""Roles that need someone else to work with."""


class Candidate(NamedTuple):
    """A foe who can be drawn. A user's own has no role, family or line."""

    character: Character
    role: str = ""
    family: str = ""
    fights: str = ""


def from_roster(roster: object) -> list[Candidate]:
    """Numbered copies count once. What belongs to the scene that they came from is left behind."""
    given = checked_side("roster", roster)
    if not given:
        raise InputError("roster is empty. Give some characters, or leave it out for the bestiary.")
    stems = Counter(stem(each.name) for each in given)
    own = dict.fromkeys(
        each.replace(
            name=stem(each.name) if stems[stem(each.name)] > 1 else each.name,
            tactics=each.tactics and each.tactics.replace(attack_first=None, guard=None),
            **dict.fromkeys(("arrives", "flees", "at")),
        )
        for each in given
    )
    return [Candidate(each) for each in own]


def from_bestiary(stage: Encounter, tags: Sequence[str]) -> list[Candidate]:
    found = [
        Candidate(each.character(), each.role, each.tags[0], each.fights)
        for each in foes().values()
        if not tags or set(tags) & set(each.tags)
    ]
    # Without a field, a foe who depends on one would leave the verdict in doubt.
    sure = [each for each in found if not any(major for _, major in unused_traits(stage, each.character))]
    return sure or found


class Part(NamedTuple):
    """A place in an encounter, with a first guess at its PL."""

    pl: int
    copies: int = 1
    minion: bool = False


class Group(NamedTuple):
    foe: Candidate
    pl: int
    copies: int
    lowered: int = 0
    """How far its defenses are below those of its PL."""

    def fighter(self) -> Character:
        return _fighter(self.foe.character, self.pl, self.lowered)

    def __str__(self) -> str:
        """As a lineup has it."""
        return f"{self.copies} x " * (self.copies > 1) + f"{self.foe.character.name} pl{self.pl}"


@lru_cache(maxsize=256)
def _fighter(character: Character, pl: int, lowered: int) -> Character:
    return exposed(at_pl(character, pl), lowered)


Rung = tuple[Group, ...]


class Ladder(NamedTuple):
    """Rungs from the weakest up, and the one to try first."""

    kind: str
    rungs: Sequence[Rung]
    start: int
    steps: float
    """About how many rungs are worth a PL."""

    def with_lower_defenses(self, ranks: int, near: int, more: int) -> "Ladder":
        """Those of the leaders, or of a horde. It starts above rung `near`, to make up for `more` ranks."""
        everyone = all(group.foe.character.minion for group in self.rungs[0])
        rungs = [
            tuple(
                group._replace(lowered=ranks * (everyone or not group.foe.character.minion)) for group in rung
            )
            for rung in self.rungs
        ]
        return self._replace(rungs=rungs, start=min(near + round(more * self.steps / 2), len(rungs) - 1))


def kinds(heroes: Sequence[Character]) -> dict[str, list[Part]]:
    """The parts of each kind of encounter, the leader's first, at about an even match."""
    size, pl = min(len(heroes), 16), round(sum(each.pl for each in heroes) / len(heroes))
    alone, team = pl + round(2.2 * np.log2(size)), min(max(size, 3), 6)
    rival, mook = pl + round(2.2 * np.log2(size / team)) - 1, max(pl // 2, 1)
    return {
        "boss and minions": [Part(alone - 1), Part(mook, size + 2, True)],
        "rival team": [Part(rival)] * team,
        "lone boss": [Part(alone)],
        "pair": [Part(alone - 2), Part(alone - 3)],
        _HORDE: [Part(pl - 2, 3 * size, True), Part(pl - 1, 2 * size, True)],
        "boss and lieutenants": [Part(alone - 2), Part(alone - 6), Part(alone - 6)],
        "squad": [Part(alone - 4), Part(alone - 4), Part(mook + 1, size, True)],
    }


def _rescaled(groups: Rung) -> tuple[list[Rung], int]:
    """Each rung raises one group by a PL, in turn, so that the steps are as fine as they can be."""
    rungs = [
        tuple(
            group._replace(pl=min(max(group.pl + (step + len(groups) - 1 - at) // len(groups), 1), MAX_PL))
            for at, group in enumerate(groups)
        )
        for step in range(-_SPAN * len(groups), _SPAN * len(groups) + 1)
    ]
    ladder = [rung for at, rung in enumerate(rungs) if not at or rung != rungs[at - 1]]
    return ladder, ladder.index(rungs[_SPAN * len(groups)])


def _swelled(groups: Rung, heroes: int) -> tuple[list[Rung], int]:
    """A horde is fitted by its numbers. Only past the fewest and the most do its PLs change."""
    fewest, most = (
        min(each * heroes, _LARGEST_HORDE * each // _HORDE_FOR_EACH[1]) for each in _HORDE_FOR_EACH
    )
    counts, (first, second) = [max(fewest, 3)], groups
    while counts[-1] < most:
        counts.append(min(max(round(counts[-1] * _HORDE_GROWTH), counts[-1] + 1), most))
    middle = [(first._replace(copies=n - 2 * n // 5), second._replace(copies=2 * n // 5)) for n in counts]
    (weaker, smallest), (stronger, largest) = _rescaled(middle[0]), _rescaled(middle[-1])
    return [*weaker[:smallest], *middle, *stronger[largest + 1 :]], smallest + 3 * len(middle) // 4


def _reinforced(groups: Rung) -> tuple[list[Rung], int]:
    """At their own PLs. Each rung adds a minion, or failing those a follower of the leader."""
    minions = [at for at, group in enumerate(groups) if group.foe.character.minion]
    growing = minions or list(range(1, len(groups))) * (len(groups) > 2)
    copies = [1 + (at in minions) for at in range(len(groups))]
    ladder = []
    for at in [*islice(cycle(growing), _MOST_MINIONS if minions else _MOST_OTHERS), 0]:
        ladder.append(
            tuple(
                Group(group.foe, group.foe.character.pl, count)
                for group, count in zip(groups, copies, strict=True)
            )
        )
        copies[at] += 1
    return ladder, len(ladder) // 4


class Lots:
    """Draws lineups by lot: foes near the PL that is needed, of one family, and not drawn before."""

    def __init__(
        self,
        heroes: Sequence[Character],
        candidates: Sequence[Candidate],
        allowed: Callable[[Character], bool],
        rescale: bool,
        seed: int,
    ) -> None:
        self._kinds, self._heroes = kinds(heroes), len(heroes)
        self._candidates, self._allowed, self._rescale = candidates, allowed, rescale
        self._lots, self._drawn = np.random.default_rng([seed, 2]), Counter[int]()

    def round(self) -> Iterator[Ladder]:
        """A ladder of each kind that these candidates can fill."""
        room = MAX_FIGHTERS - self._heroes
        for kind, parts in self._kinds.items():
            if groups := self._filled([part._replace(pl=min(max(part.pl, 1), MAX_PL)) for part in parts]):
                if not self._rescale:
                    rungs, start = _reinforced(groups)
                else:
                    rungs, start = _swelled(groups, self._heroes) if kind == _HORDE else _rescaled(groups)
                if rungs := [rung for rung in rungs if sum(each.copies for each in rung) <= room]:
                    yield Ladder(kind, rungs, min(start, len(rungs) - 1), len(groups))

    def _filled(self, parts: Sequence[Part]) -> Rung:
        taken: list[int] = []
        for part in parts:
            for at in self._in_order(part, taken):
                character = self._candidates[at].character
                if self._allowed(at_pl(character, part.pl) if self._rescale else character):
                    taken.append(at)
                    break
            else:
                return ()
        self._drawn.update(taken)
        return tuple(
            Group(self._candidates[at], part.pl, part.copies) for at, part in zip(taken, parts, strict=True)
        )

    def _in_order(self, part: Part, taken: Sequence[int]) -> list[int]:
        """Those who could play the part, shuffled by their odds. One is repeated only for want of others."""
        family = self._candidates[taken[0]].family if taken else ""
        roles = {self._candidates[at].role for at in taken} - {"minion"}
        places, nearness = {}, 0.55 if self._rescale else 0.15
        for at, each in enumerate(self._candidates):
            if each.character.minion == part.minion:
                odds = nearness ** abs(each.character.pl - part.pl) * _USED ** min(self._drawn[at], 3)
                odds *= _SAME_FAMILY if family and each.family == family else 1
                odds *= 0.2 if each.role in roles or (not taken and each.role in _FOLLOWERS) else 1
                places[at] = (taken.count(at), self._lots.exponential() / odds)
        return sorted(places, key=places.__getitem__)
