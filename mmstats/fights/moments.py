"""The moments of a fight that its story could tell, picked from its events."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mmstats.characters.attacks import NO_CONDITION
from mmstats.characters.encounters import Encounter
from mmstats.characters.lineups import stem
from mmstats.combat.setup.casts import cast_by_name
from mmstats.combat.state.codes import BYSTANDERS
from mmstats.display import in_words, plural
from mmstats.fights.events import HERO_POINT, Event

HEROES, VILLAINS = 0, 1
COLOUR, SETBACK, SAVE, SWING, FALL, PLOT = range(6)
"""How much a moment matters. A long story loses the least first."""
_GRAVE = -3
"""A check that fails by so many degrees is worth telling if a reroll saves it."""
_NAMELESS = ("Unarmed", "Damage", "Attack")
"""Attacks whose names would read badly in a sentence."""


class Moment(NamedTuple):
    """`words` are a clause. `lead` is how much more of their side the heroes have left than the villains.

    A "fall", a "rise", a "stagger" and a "save" have that `kind`, and say `who` it befell. A fall to a
    blow has no words but the `blow`, which is who struck and how, so that several can share a clause.
    """

    weight: int
    words: str
    kind: str = ""
    who: str = ""
    blow: tuple[str, str] | None = None
    round: int = 0
    lead: float = 0


def _attack_of(event: Event) -> str:
    return f"{event.other}'s {'blow' if event.attack in _NAMELESS else event.attack}"


def several(names: Sequence[str], most: int = 4) -> str:
    """Names in a sentence, with numbered copies counted."""
    copies = Counter(map(stem, names))
    counts = {
        f"{stem(name)} ×{copies[stem(name)]}" if copies[stem(name)] > 2 else name: name for name in names
    }
    if len(counts) <= most:
        return in_words(list(counts))
    kept = list(counts)[: most - 1]
    named = sum(1 if each == counts[each] else copies[stem(counts[each])] for each in kept)
    return in_words([*kept, f"{len(names) - named} others"])


class Witness:
    """Follows one fight. Afterwards it has the `moments`, and knows how everyone ended."""

    def __init__(self, encounter: Encounter, events: Sequence[Event]) -> None:
        self.cast = cast_by_name(encounter)
        sheets = {name: each.character for name, each in self.cast.items()}
        self.bruises = {name: each.bruises for name, each in sheets.items()}
        self.staggered = {name for name, each in sheets.items() if each.staggered}
        self.awaited = {name for name, each in sheets.items() if each.arrives is not None}
        self.out, self.fled, self.progress = set[str](), set[str](), dict[str, str]()
        self.moments: list[Moment] = []
        self._blows: dict[str, Event] = {}  # What last harmed each fighter.
        self._strikes: dict[tuple[str | None, str | None], Event] = {}
        self._healers: dict[str | None, str | None] = {}
        self._sweepers = {side: Counter[str | None]() for side in (HEROES, VILLAINS)}
        self._told: set[tuple[object, ...]] = set()
        self._failed: Event | None = None
        self._rescue: Event | None = None
        self._crowd: list[str] = []
        self._worker = ""
        for event in events:
            found = list(self._see(event))
            # One that tells of the same crowd as the last takes its place.
            if found and len(self._crowd) > 1 and event.event in ("arrive", "flee"):
                self.moments.pop()
            elif found and event.event not in ("arrive", "flee"):
                self._crowd = []
            self.moments += [each._replace(round=event.round, lead=self._lead()) for each in found]

    def side(self, side: int, minions: bool | None = None) -> list[str]:
        """Without those who are summoned."""
        return [
            name
            for name, each in self.cast.items()
            if each.side == side and not each.summoned and minions in (None, each.character.minion)
        ]

    def standing(self, side: int) -> list[str]:
        return [name for name in self.side(side) if name not in self.out | self.fled | self.awaited]

    def _lead(self) -> float:
        def left(side: int) -> float:
            sheets = {name: self.cast[name].character for name in self.side(side)}
            # Two power levels are worth about twice the numbers.
            worth = {name: 2 ** (each.pl / 2) / (1 + 2 * each.minion) for name, each in sheets.items()}
            kept = (
                each * (1 - 0.4 * (name in self.staggered))
                for name, each in worth.items()
                if name not in self.out and name not in self.fled
            )
            return float(sum(kept) / sum(worth.values()))

        return left(HEROES) - left(VILLAINS)

    def _first(self, *what: object) -> bool:
        new = what not in self._told
        self._told.add(what)
        return new

    def _is_extra(self, name: str) -> bool:
        """A minion is told of only as one of a crowd, unless it has no crowd."""
        member = self.cast[name]
        if member.side == BYSTANDERS:
            return False
        return bool(member.summoned) or (member.character.minion and len(self.side(member.side, True)) > 1)

    def _means(self, blow: Event) -> str:
        strike, named = self._strikes.get((blow.other, blow.fighter)), blow.attack not in _NAMELESS
        if strike and strike.attack == blow.attack:
            if strike.event == "team hit":
                return " with a team attack"
            if strike.result == "critical hit":
                return " with a critical hit" + f" from {blow.attack}" * named
        return f" with {blow.attack}" * named

    def _see(self, event: Event) -> Iterator[Moment]:
        name = str(event.fighter)
        match event.event:
            case "enter":
                self.bruises[name], state = event.amount or 0, event.result or ""
                self.staggered.update([name] * ("staggered" in state))
                self.out.update([name] * ("incapacitated" in state))
            case "round":
                self._crowd = []
            case "attack" | "team hit" | "secondary effect" | "aura":
                self._strikes[name, event.target] = event
                self._failed = self._rescue = None
            case "resistance" if self._rescue is None:
                self._failed = event if (event.degrees or 0) <= _GRAVE else None
            case "reroll" if self._failed and self._failed.fighter == name:
                self._rescue = event
            case "damage" | "affliction" | "weaken" | "no effect":
                yield from self._suffer(name, event)
            case "healing" | "wake":
                self._healers[event.target] = name
            case "regeneration" | "overcome":
                self._healers.pop(name, None)
            case "mend":
                self.bruises[name] = max(self.bruises[name] - (event.amount or 0), 0)
                if "staggered" in (event.result or ""):
                    self.staggered.discard(name)
            case "fall":
                self.out.add(name)
                yield from self._sweep(name) if self._is_extra(name) else [self._fall(name)]
            case "rise":
                self.out.discard(name)
                helper = self._healers.pop(name, name)
                if not self._is_extra(name):
                    back = f"{name} gets back up" if helper == name else f"{helper} gets {name} back up"
                    if (blow := self._blows.get(name)) and blow.result == "controlled":
                        back = (
                            f"{name} is free of {blow.attack}" if helper == name else f"{helper} frees {name}"
                        )
                    yield Moment(COLOUR, back, "rise", name)
            case "arrive" | "flee":
                yield self._come_or_go(name, event)
            case "summon" if self._first("summon", name):
                yield Moment(SETBACK, f"{name} summons help")
            case "obey" if self._first("obey", name):
                yield Moment(SAVE, f"{event.other} turns {name} against the rest")
            case "interpose" if self._first("interpose", name):
                yield Moment(COLOUR, f"{name} steps in to take a hit for {event.target}")
            case "inspire" if self._first("inspire", name):
                yield Moment(COLOUR, f"{name} inspires the others")
            case "nullified" if event.result and self._first("nullified", name):
                yield Moment(SETBACK, f"{name} loses {event.result} to {event.attack}")
            case "grab resistance" if event.result == "bound" and self._first("bound", name):
                yield Moment(COLOUR, f"{event.other} gets {name} in a hold")
            case "task":
                self._worker = name
            case "progress":
                self.progress[str(event.detail)] = str(event.result)
                if event.result == "done":
                    yield Moment(PLOT, f'{self._worker} finishes the task "{event.detail}"')

    def _suffer(self, name: str, event: Event) -> Iterator[Moment]:
        failed, rescue, self._failed, self._rescue = self._failed, self._rescue, None, None
        self._blows[name], degree = event, event.amount or 0
        staggers = event.event == "damage" and event.result == "staggered"
        fresh = staggers and name not in self.staggered
        if event.event == "damage" and event.result != "resisted":
            self.bruises[name] = degree
            self.staggered.update([name] * staggers)
        grave = staggers or event.result == "incapacitated" or (event.event == "affliction" and degree > 2)
        if self._is_extra(name) or not event.other or self.cast[name].side == BYSTANDERS:
            return
        if failed and rescue and not grave and event.event != "weaken":
            means = "a hero point" if rescue.detail == HERO_POINT else rescue.trait
            means = "the game master's reroll" if rescue.trait == "game master" else means
            words = f"only {means} saves {name} from {_attack_of(failed)}"
            if not self._first("save"):
                words = f"{name} needs {means} to withstand {_attack_of(failed)}"
            yield Moment(SAVE, words, "save", name)
        elif fresh:
            yield Moment(SETBACK, f"{event.other} staggers {name}{self._means(event)}", "stagger", name)
        elif event.event == "affliction" and degree == 2 and event.result != NO_CONDITION:
            if event.result != "compelled" and self._first("affliction", name):  # That is told as it obeys.
                yield Moment(SETBACK, f"{_attack_of(event)} leaves {name} {event.result}")
        elif event.result in ("immune", "impervious") and self._first("proof", name):
            yield Moment(COLOUR, f"{_attack_of(event)} does nothing to {name}")

    def _fall(self, name: str) -> Moment:
        blow, fall = self._blows.get(name), Moment(FALL, "", "fall", name)
        if blow is None or not blow.other:
            return fall._replace(
                words=f"{name} succumbs" + (f" to {blow.attack}" if blow and blow.attack else "")
            )
        if blow.event == "affliction":
            return fall._replace(words=f"{_attack_of(blow)} leaves {name} {blow.result}")
        return fall._replace(blow=(blow.other, self._means(blow)))

    def _sweep(self, name: str) -> Iterator[Moment]:
        member = self.cast[name]
        if member.summoned:
            return
        crowd, tally = self.side(member.side, True), self._sweepers[member.side]
        tally[self._blows[name].other if name in self._blows else None] += 1
        if self.out.issuperset(crowd) and self._first("sweep", member.side):
            ((best, count),) = tally.most_common(1)
            share = "all" if count == tally.total() else count
            credit = f" ({share} of them to {best})" * (best is not None and count > 1)
            whose = "the heroes'" if member.side == HEROES else "the"
            yield Moment(FALL, f"the last of {whose} {plural(len(crowd), 'minion')} falls{credit}")

    def _come_or_go(self, name: str, event: Event) -> Moment:
        arrives = event.event == "arrive"
        self.awaited.discard(name)
        self.fled.update([name] * (not arrives))
        together = self._crowd and (self._crowd[-1] not in self.fled) == arrives
        self._crowd = [*self._crowd, name] if together else [name]
        one, many = (
            ("arrives", "arrive")
            if arrives
            else ("flees", "flee")
            if event.x is None
            else ("gets away", "get away")
        )
        weight = SETBACK if not arrives and all(map(self._is_extra, self._crowd)) else PLOT
        return Moment(weight, f"{several(self._crowd)} {many if together else one}")
