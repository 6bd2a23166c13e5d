"""Numbered duels that are small enough to solve."""

from random import Random

import mmstats as mm

_TRADES = ("Accurate Attack", "Power Attack", "All-out Attack", "Defensive Attack")


def _duellist(name: str, pl: int, random: Random, points: int, advantages: list[str]) -> mm.Character:
    tough, strong = (random.choice((-4, -2, 0, 0, 2, 4)) for _ in range(2))
    keen = random.choice((0, 0, 0, 2))
    return mm.Character(
        name=name,
        pl=pl,
        initiative=random.randint(0, 8),
        dodge=pl - tough,
        parry=pl - tough,
        toughness=pl + tough,
        attacks=[mm.Attack(bonus=pl - strong, rank=pl + strong, improved_critical=keen)],
        hero_points=points,
        advantages=advantages,
    )


def duel_number(number: int) -> mm.Encounter:
    """An expert who only attacks, against a `simple` foe whose level makes up for the hero's points."""
    random, points = Random(f"duel {number}"), number % 4
    advantages = random.sample(_TRADES, random.choice((0, 1, 1, 2, 4)))
    foe_pl = 10 + random.randint(-1, 2) + points // 2
    return mm.Encounter(
        name=f"Duel {number}",
        heroes=[_duellist("Hero", 10, random, points, advantages)],
        villains=[_duellist("Villain", foe_pl, random, number // 4 % 2, [])],
        hero_tactics=mm.Tactics("expert", actions="none"),
        villain_tactics="simple",
    )
