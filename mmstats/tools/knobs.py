"""What `design` may change in an encounter, how large each change is, and how it is said."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from statistics import median_low
from typing import NamedTuple

from mmstats.characters import scaling
from mmstats.characters.attacks import Attack
from mmstats.characters.character import Character
from mmstats.characters.encounters import Encounter
from mmstats.characters.field_dials import FieldDial
from mmstats.characters.lineups import stem
from mmstats.characters.traits import MAX_PL
from mmstats.characters.variants import Dial, leader_of, places_of
from mmstats.display import in_words, plural
from mmstats.errors import InputError
from mmstats.rules.custom import CustomRule
from mmstats.rules.traits import DEFENSES
from mmstats.tools.balance_dials import change_words

KINDS = ("pl", "tradeoffs", "numbers", "minions", "rerolls", "arrivals", "second_turn", "distance")
"""The knobs as a user names them. Each is also a kind of option."""
AS_GIVEN, SEVERAL = "as_given", "several"
_FINE = ("rerolls", "pl", "tradeoffs")
"""An option of any other kind may turn these too, and each of these may turn the later ones."""
_FEET = (0, 15, 30, 60, 120, 250, 500)
_MOST_TRADED, _MOST_BELOW, _MOST_PL_STEPS, _MINIONS_BELOW, _LATEST, _TOUCH = 4, 8, 12, 3, 6, 0.25
_NO_FIELD = -1
"""The distance of an encounter that is played without one."""
_MILD, _HARSHNESS = 3, 0.3
"""A trade-off may move a number this far. So much of the square of any excess is added to its size."""
_TRADES = ("rank", "toughness", "attacks", "defenses")
_SAID = ("numbers", "minions", "arrivals", "second_turn", "rerolls", "distance")
Setting = tuple[int, ...]
"""A value for each knob."""


class Knob(NamedTuple):
    """`size` is that of one step, where a PL is 1.

    `scale` places a value so that one unit sways a fight roughly as a PL does. It only guides the search.
    """

    name: str
    kind: str
    start: int
    values: Sequence[int]
    size: float
    scale: Callable[[int], float]

    def steps_to(self, value: int) -> int:
        if self.name == "distance":
            return abs(self.values.index(value) - self.values.index(self.start))
        return abs(value - self.start)


class Knobs:
    """Those that an encounter has and that are not locked. `missing` says why it lacks any other."""

    def __init__(self, encounter: Encounter, locked: Collection[str]) -> None:
        self.encounter, self.missing = encounter, dict[str, str]()
        fighters, villains = encounter.fighters, places_of(encounter, "villains")
        self._leaders = [at for at in villains if not fighters[at].minion] or villains
        self._chief = leader_of(encounter)
        teams = defaultdict[tuple[str, int, bool], list[int]](list)
        for at in villains:
            teams[stem(encounter.names[at]), fighters[at].pl, fighters[at].minion].append(at)
        # The most numerous come first, and of those the weakest.
        ranked = sorted(teams.values(), key=lambda team: (-len(team), fighters[team[0]].pl, -team[0]))
        self._rank_and_file = next((team for team in ranked if not fighters[team[0]].minion), [])
        self._minions = next((team for team in ranked if fighters[team[0]].minion), [])
        followers = [
            team
            for team in ranked
            if self._chief not in team and not any(isinstance(fighters[at].arrives, str) for at in team)
        ]
        self._late = max(followers, key=lambda team: fighters[team[0]].arrives or 0, default=[])
        self._lone_chief = [self._chief] in ranked and not fighters[self._chief].minion
        self._hired_pl = max(median_low(each.pl for each in encounter.heroes) - _MINIONS_BELOW, 1)
        self.all = [each for each in self._found(locked) if each.kind not in locked]
        self.start: Setting = tuple(each.start for each in self.all)
        self.missing = {kind: why for kind, why in self.missing.items() if kind not in locked}

    def _found(self, locked: Collection[str]) -> list[Knob]:
        encounter, fighters = self.encounter, self.encounter.fighters
        pl, rerolls, trades = fighters[self._chief].pl, encounter.gm_rerolls, _around(0, _MOST_TRADED, -99)
        minions, leaders = len(self._minions), len(self._leaders)
        # A minion more or less, or a round later, would be the same fight under another kind's name.
        least = max(math.ceil(minions / 3), 2) if minions else 3
        crowds = [n for n in _around(minions, 20) if n in (0, minions) or abs(n - minions) >= least]
        found = [
            Knob("pl", "pl", pl, _around(pl, _MOST_PL_STEPS, 1, MAX_PL), 1, float),
            Knob(
                "rerolls", "rerolls", rerolls, _around(rerolls, 5, 0, 100), 0.5, lambda n: math.log1p(n) / 2
            ),
            Knob("minions", "minions", minions, crowds, 0.25, lambda n: 3 * math.log(n + 10)),
        ]
        # A villain that stays below its limits on one side is what makes a fight shorter, or longer.
        below = range(-_MOST_BELOW, 1)
        found.append(Knob("defenses", "tradeoffs", 0, below, 0.5, lambda n: 0.6 * n))
        if any(fighters[at].attacks for at in self._leaders):
            found.append(Knob("attacks", "tradeoffs", 0, below, 0.5, lambda n: 0.5 * n))
        if any(map(_trades_attack, (fighters[at] for at in self._leaders))):
            found.append(Knob("rank", "tradeoffs", 0, trades, 0.4, lambda n: 0.25 * n))
        if any(map(_trades_defense, (fighters[at] for at in self._leaders))):
            found.append(Knob("toughness", "tradeoffs", 0, trades, 0.4, lambda n: 0.35 * n))
        if count := len(self._rank_and_file):
            counts = _around(count, max(4, count), int(self._chief in self._rank_and_file))
            found.append(
                Knob("numbers", "numbers", count, counts, 1.5, lambda n: 4 * math.log(leaders - count + n))
            )
        if self._late or not (self._minions or "minions" in locked):
            due = max((int(fighters[at].arrives or 1) for at in self._late), default=1)
            rounds = [n for n in _around(due, _LATEST - 1, 1) if n == 1 or abs(n - due) != 1]
            found.append(Knob("arrivals", "arrivals", due, rounds, 0.5, lambda n: math.log(n + 1)))
        ruled = any(each.changes == "turns" for each in encounter.rules.custom)
        if self._lone_chief and not ruled:
            found.append(Knob("second_turn", "second_turn", 0, (0, 1), 1.5, lambda n: 1.5 * n))
        if (feet := encounter.distance) is not None:
            far = sorted({*_FEET, feet})
            found.append(Knob("distance", "distance", feet, far, 0.5, lambda n: math.log(n + 30) / 2))
        elif any(each.range != "close" for fighter in fighters for each in fighter.attacks):
            far = [_NO_FIELD, *_FEET[2:]]
            found.append(Knob("distance", "distance", _NO_FIELD, far, 0.75, _beyond_no_field))
        reasons = {
            "numbers": "every villain is a minion",
            "arrivals": "no follower could come in a set round",
            "second_turn": "a custom rule sets the turns already" if ruled else "no one villain leads",
            "distance": "there is no field, and nobody attacks at range",
        }
        self.missing = {kind: why for kind, why in reasons.items() if all(kind != k.kind for k in found)}
        return found

    def changed(self, setting: Setting) -> dict[str, int]:
        return {k.name: value for k, value in zip(self.all, setting, strict=True) if value != k.start}

    def kind(self, setting: Setting) -> str:
        turned = {k.kind for k, value in zip(self.all, setting, strict=True) if value != k.start}
        bold = turned.difference(_FINE, ["minions"] * ("arrivals" in turned and not self._late))
        if bold:
            return bold.pop() if len(bold) == 1 else SEVERAL
        return next((kind for kind in _FINE if kind in turned), AS_GIVEN)

    def free(self, kind: str) -> list[int]:
        """The places of the knobs that an option of this kind may turn."""
        kinds = _FINE[_FINE.index(kind) :] if kind in _FINE else KINDS if kind == SEVERAL else (kind, *_FINE)
        hires = kind == "arrivals" and not self._late
        if kind == SEVERAL and self.encounter.distance is None:
            kinds = tuple(each for each in kinds if each != "distance")  # A field is slow to play.
        return [at for at, k in enumerate(self.all) if k.kind in kinds or (hires and k.kind == "minions")]

    def size(self, setting: Setting) -> float:
        return _HARSHNESS * self.excess(setting) ** 2 + sum(
            _TOUCH + k.size * k.steps_to(value)
            for k, value in zip(self.all, setting, strict=True)
            if value != k.start
        )

    def excess(self, setting: Setting) -> int:
        """How far the trade-offs go past what is mild. What a change of PL gives back is not counted."""
        changed = self.changed(setting)
        level = self._pl_step(changed)
        return max(0, *(min(abs(step), abs(step + level)) - _MILD for step in _steps(changed).values()))

    def _pl_step(self, changed: dict[str, int]) -> int:
        return changed["pl"] - self.encounter.fighters[self._chief].pl if "pl" in changed else 0

    def version(self, setting: Setting) -> Encounter | None:
        """None where the changes make no sense together."""
        try:
            return self._version(changed) if (changed := self.changed(setting)) else self.encounter
        except InputError:
            return None

    def _version(self, changed: dict[str, int]) -> Encounter | None:
        given, fighters = self.encounter, list(self.encounter.fighters)
        for at in self._leaders:
            fighters[at] = self._rebuilt(fighters[at], changed)
            if _lowest(fighters[at]) < min(_lowest(given.fighters[at]), 0):
                return None
        due = (
            {"arrives": None if changed["arrivals"] == 1 else changed["arrivals"]}
            if "arrivals" in changed
            else {}
        )
        for at in self._late * bool(due):
            fighters[at] = fighters[at].replace(**due)
        version, taking = given._with_fighters(fighters), dict[int, list[Character]]()
        for name, team in (("numbers", self._rank_and_file), ("minions", self._minions)):
            if name in changed and team:
                taking |= Dial("villains", "count").turned(version, team, changed[name])
        places = [taking.get(at, [each]) for at, each in enumerate(version.fighters)]
        hired = self._hired(
            changed.get("minions", 0) * (not self._minions), None if self._late else due.get("arrives")
        )
        if due and not (any(places[at] for at in self._late) if self._late else hired):
            return None
        if "second_turn" in changed and len(places[self._chief]) != 1:
            return None
        if taking:
            villains = [each for at in places_of(given, "villains") for each in places[at]]
            origins = [at for at, some in enumerate(places) for _ in some]
            version = version._with_sides(origins, villains=villains)
        if hired:
            version = version._version(villains=[*version.villains, *hired])
        if "second_turn" in changed:
            boss = version.names[sum(map(len, places[: self._chief]))]
            twice = CustomRule(name="Second turn", changes="turns", to="2", who=boss)
            version = version._version(rules=version.rules.replace(custom=[*version.rules.custom, twice]))
        if "rerolls" in changed:
            version = version._version(gm_rerolls=changed["rerolls"])
        return (
            FieldDial("", "distance").moved(version, changed["distance"])
            if "distance" in changed
            else version
        )

    def _rebuilt(self, leader: Character, changed: dict[str, int]) -> Character:
        if "pl" in changed:
            leader = leader.at_pl(max(leader.pl + self._pl_step(changed), 1))
        rank = changed.get("rank", 0) * _trades_attack(leader)
        toughness = changed.get("toughness", 0) * _trades_defense(leader)
        leader = scaling.traded(leader, rank, toughness) if rank or toughness else leader
        blows, guard = changed.get("attacks", 0), changed.get("defenses", 0)
        if guard and any(isinstance(n := getattr(leader, name), int) and 0 < n < -guard for name in DEFENSES):
            raise InputError(f"{leader.name} has a defense that cannot come down so far.")
        leader = scaling.exposed(leader, -guard)
        return scaling.shifted(leader, bonus=blows, rank=blows) if blows else leader

    def _hired(self, count: int, arrives: int | None) -> list[Character]:
        """Plain minions, for an encounter that has none."""
        taken = {stem(name) for name in self.encounter.names}
        name = next(name for n in range(len(taken) + 1) if (name := "Extra " * n + "Henchman") not in taken)
        one = Character(pl=self._hired_pl, minion=True, arrives=arrives, attacks=[Attack(name="Strike")])
        return [one.replace(name=f"{name} {n + 1}" if count > 1 else name) for n in range(count)]

    def sentence(self, setting: Setting) -> str:
        """The changes, as an instruction."""
        changed, given = self.changed(setting), self.encounter
        gone = self._rank_and_file * (changed.get("numbers") == 0)
        who = in_words(list(dict.fromkeys(stem(given.names[at]) for at in self._leaders if at not in gone)))
        who = who if len(self._leaders) > 1 else given.names[self._chief]
        if len(self._leaders) > 2:
            who = "the villains" + " other than minions" * (len(self._leaders) < len(given.villains))
        said = list[str]()
        if "pl" in changed:
            was, now = given.fighters[self._chief].pl, changed["pl"]
            step = f"by {abs(now - was)} PL" if len(self._leaders) > 1 else f"from PL {was} to {now}"
            said.append(f"{'raise' if now > was else 'lower'} {who} {step}")
        if any((steps := _steps(changed)).values()):
            # With the PL's own step in them, these are what to add to the old stat block.
            net = _in_words({name: step + self._pl_step(changed) for name, step in steps.items()})
            said.append(
                f"{said.pop()} with trade-offs (in all, {net or 'none'})" if said else f"give {who} {net}"
            )
        said += [self._said(name, changed[name]) for name in _SAID if name in changed]
        return "; ".join(said) or "keep it as it is"

    def _said(self, name: str, value: int) -> str:
        names, was = self.encounter.names, next(k.start for k in self.all if k.name == name)

        def called(team: Sequence[int]) -> str:
            return names[team[0]] if len(team) == 1 else stem(names[team[0]])

        if name == "minions" and not self._minions:
            return f"add {plural(value, f'plain PL {self._hired_pl} minion')}"
        if name in ("numbers", "minions"):
            team = called(self._minions if name == "minions" else self._rank_and_file)
            return change_words(Dial(team, "count"), was, value)
        if name == "arrivals":
            team = called(self._late) if self._late else "the minions"
            return f"have {team} " + (f"arrive in round {value}" if value > 1 else "there from the start")
        if name == "rerolls":
            return f"give the game master {plural(value, 'reroll')}" + f" in place of {was}" * bool(was)
        if name == "second_turn":
            return f"give {names[self._chief]} a second turn each round"
        if was == _NO_FIELD:
            return f"play it on a field, starting {value} feet apart"
        return f"start {value} feet apart in place of {was}"


def _beyond_no_field(feet: int) -> float:
    return math.log(feet + 30) / 2 - (feet == _NO_FIELD)


def _steps(changed: dict[str, int]) -> dict[str, int]:
    """What the trade-offs add to each number."""
    rank, toughness, attacks, defenses = (changed.get(name, 0) for name in _TRADES)
    blows = {"attack bonus": attacks - rank, "effect rank": attacks + rank}
    guards = {"Dodge and Parry": defenses - toughness, "Toughness": defenses + toughness}
    return (blows if rank else {"attack bonus and effect rank": attacks}) | (
        guards | {"Fortitude and Will": defenses} if toughness else {"every defense": defenses}
    )


def _in_words(steps: dict[str, int]) -> str:
    return ", ".join(f"{step:+} to {name}" for name, step in steps.items() if step)


def _around(start: int, reach: int, lowest: int = 0, highest: int = 500) -> range:
    return range(min(max(start - reach, lowest), start), max(min(start + reach, highest), start) + 1)


def _trades_attack(character: Character) -> bool:
    return any(each.rolled for each in character.attacks)


def _trades_defense(character: Character) -> bool:
    totals = (character.dodge, character.parry, character.toughness)
    return character.agility != "absent" and all(isinstance(each, int) for each in totals)


def _lowest(character: Character) -> int:
    """Of the numbers that a trade takes from, none of which should go below 0."""
    totals = [getattr(character, name) for name in DEFENSES] + [each.bonus for each in character.attacks]
    totals += [each.rank - 1 for each in character.attacks[:1]]
    return min((each for each in totals if isinstance(each, int)), default=0)
