"""Prints the tables of docs/findings.md that no single command gives.

Run `python reports/findings.py`, or name some: `python reports/findings.py snare`. Everything is measured by
the even PL: that of the villains at which the heroes win half of their fights.
"""

import math
import sys
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import mmstats as mm

TRIALS = 5000
Side = tuple[mm.Character, ...]
Foes = Callable[[int], Side]
Rows = Iterator[list[str]]

STRIKE = mm.Attack(name="Strike")
BLAST = mm.Attack(name="Blast", range="ranged", array="Powers")
BURST = mm.Attack(name="Burst", area=True, array="Powers")
TRANCE = BLAST.replace(name="Trance", effect="affliction", resisted_by="will")
SAP = mm.Attack(effect="weaken", weakens="toughness")
SNARE = BLAST.replace(
    name="Snare",
    effect="affliction",
    cumulative=True,
    resisted_by="dodge",
    overcome_by="damage",
    conditions=["hindered and vulnerable", "defenseless and immobile"],
)


def fighters(name: str, count: int, pl: int = 10, **traits: Any) -> Side:
    return tuple(mm.Character(name=f"{name} {number + 1}", pl=pl, **traits) for number in range(count))


def boss(pl: int) -> Side:
    return fighters("Boss", 1, pl)


def rivals(pl: int) -> Side:
    return fighters("Rival", 4, pl)


@cache
def even_pl(heroes: Side, foes: Foes, trials: int, start: int = 12, **settings: Any) -> float:
    """Between the two whole PLs on either side of it, the log of the odds is taken to be straight."""

    @cache
    def log_odds(pl: int) -> float:
        encounter = mm.Encounter(heroes=heroes, villains=foes(pl), **settings)
        wins = mm.fight(encounter, trials=trials, seed=1).win.simulated * trials
        return math.log((wins + 0.5) / (trials - wins + 0.5))

    pl = start
    while log_odds(pl) < 0:
        pl -= 1
    while log_odds(pl + 1) >= 0:
        pl += 1
    return pl + log_odds(pl) / (log_odds(pl) - log_odds(pl + 1))


def signed(amount: float) -> str:
    return f"{round(amount, 1):+.1f}" if round(amount, 1) else "0.0"


def second_turn(trials: int) -> Rows:
    yield ["Heroes", "Even PL of the boss", "With two turns", "With three"]
    for size in (2, 4, 6):
        party = fighters("Hero", size)
        usual = even_pl(party, boss, trials)
        rules = [mm.Rules(custom=[{"changes": "turns", "to": turns, "who": "villains"}]) for turns in "23"]
        changes = [even_pl(party, boss, trials, rules=each) - usual for each in rules]
        yield [str(size), f"{usual:.1f}", *map(signed, changes)]


def weakness(trials: int) -> Rows:
    def flammable(pl: int) -> Side:
        return fighters("Boss", 1, pl, weaknesses=["fire"])

    yield ["Heroes who use fire", "1", "2", "3", "4"]
    fire = [STRIKE.replace(descriptors=["fire"])]
    parties = [fighters("Torch", lit, attacks=fire) + fighters("Hero", 4 - lit) for lit in range(5)]
    usual, *others = (even_pl(party, flammable, trials, start=16) for party in parties)
    yield ["Worth, in PL", *(signed(each - usual) for each in others)]


def distance(trials: int) -> Rows:
    feet = (30, 120, 250, 500)
    yield ["Shooters", "Brawlers", *(f"{each} feet" for each in feet)]
    moves = {"On foot": {}, "Speed 2": {"speed": 2}, "Speed 4": {"speed": 4}, "Flight 2": {"flight": 2}}
    usual = even_pl(fighters("Hero", 4, attacks=[BLAST]), rivals, trials)
    pairs = [("On foot", each) for each in ("On foot", "Speed 2", "Speed 4")]
    for ours, theirs in [*pairs, ("Speed 2", "On foot"), ("Flight 2", "On foot")]:
        party = fighters("Hero", 4, attacks=[BLAST], **moves[ours])

        def brawlers(pl: int, theirs: str = theirs) -> Side:
            return fighters("Rival", 4, pl, **moves[theirs])

        yield [
            ours,
            theirs,
            *(signed(even_pl(party, brawlers, trials, distance=each) - usual) for each in feet),
        ]


def snare(trials: int) -> Rows:
    yield ["Foes", "Snare as an alternate", "At 60 feet", "Snare only", "At 60 feet"]
    kinds = {
        "A boss": (1, 0),
        "A slow, tough boss": (1, 4),
        "Four rivals": (4, 0),
        "Four slow, tough rivals": (4, 4),
    }
    for name, (count, shift) in kinds.items():

        def foes(pl: int, count: int = count, shift: int = shift) -> Side:
            return fighters("Foe", count, pl, dodge=pl - shift, parry=pl - shift, toughness=pl + shift)

        def even(attacks: list[mm.Attack], feet: int | None, foes: Foes = foes) -> float:
            party = fighters("Binder", 1, attacks=attacks) + fighters("Hero", 3, attacks=[BLAST])
            return even_pl(party, foes, trials, tactics="expert", distance=feet)

        cases = [(attacks, feet) for attacks in ([BLAST, SNARE], [SNARE]) for feet in (None, 60)]
        yield [name, *(signed(even(attacks, feet) - even([BLAST], feet)) for attacks, feet in cases)]


ADVANTAGES = ("Luck", "Interpose", "Takedown", "All-out Attack", "Power Attack", "Improved Initiative")
PURCHASES: dict[str, dict[str, Any]] = {
    "Healing 10, as an Alternate Effect": {"healing": 10, "arrayed": {"healing": "Powers"}},
    "Close area Damage 10, as an Alternate Effect": {"attacks": [BLAST, BURST]},
    **{name: {"advantages": [name]} for name in ADVANTAGES},
    "Improved Critical 4": {"attacks": [BLAST.replace(improved_critical=4)]},
    "Total concealment": {"concealment": "total"},
    "Perception range": {"attacks": [BLAST.replace(range="perception")]},
    "Regeneration 10": {"regeneration": 10},
    "Multiattack": {"attacks": [BLAST.replace(multiattack=True)]},
    "Secondary Effect": {"attacks": [BLAST.replace(secondary_effect=True)]},
    "Impervious 10": {"impervious": 10},
    "Linked Weaken Toughness 10": {"attacks": [BLAST.replace(linked=[SAP])]},
    "Reaction Damage 10": {"attacks": [BLAST, mm.Attack(name="Aura", reaction=True)]},
}


def mixed_team(pl: int) -> Side:
    attacks = (STRIKE, BLAST, BURST, TRANCE)
    return tuple(mm.Character(name=each.name, pl=pl, attacks=[each]) for each in attacks)


def minions(pl: int) -> Side:
    return fighters("Thug", 8, pl, minion=True) + fighters("Gunner", 8, pl, minion=True, attacks=[BLAST])


def purchases(trials: int) -> Rows:
    """A purchase is worth as many points as buy the same gain when spent on the PL."""

    def gains(**traits: Any) -> list[float]:
        usual, party = (fighters("Hero", 4, **{"attacks": [BLAST]} | each) for each in ({}, traits))
        found = []
        for foes in (boss, mixed_team, minions):
            before = even_pl(usual, foes, trials, tactics="expert")
            found.append(even_pl(party, foes, trials, int(before), tactics="expert") - before)
        return found

    def cost(**traits: Any) -> int:
        usual, hero = (mm.Character(**{"pl": 10, "attacks": [BLAST]} | each) for each in ({}, traits))
        return hero.costs.total - usual.costs.total

    yield ["Each hero buys", "Costs", "Worth against a boss", "A team", "Minions"]
    for_a_point = [gain / cost(pl=12) for gain in gains(pl=12)]
    for name, traits in PURCHASES.items():
        worth = [gain / rate for gain, rate in zip(gains(**traits), for_a_point, strict=True)]
        yield [name, str(cost(**traits)), *(str(round(each)) for each in worth)]


TABLES = {each.__name__: each for each in (second_turn, weakness, distance, snare, purchases)}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(TABLES):
        sys.exit(f"There is no table {', '.join(sorted(unknown))}. The tables are: {', '.join(TABLES)}.")
    for table in sys.argv[1:] or TABLES:
        for number, row in enumerate(TABLES[table](TRIALS)):
            print(f"| {' | '.join(row)} |" + f"\n{'|---' * len(row)}|" * (number == 0), flush=True)
        print()
