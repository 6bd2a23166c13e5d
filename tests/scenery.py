"""Random scenes, which the tests of fights share."""

from conftest import some
from fighting import fighter, some_defenses, some_encounter

import mmstats as mm
from mmstats.characters.lineups import stem
from mmstats.characters.scenes import RESULTS
from mmstats.characters.tactics import CHOICES


def _some_condition(random, names, tasks, own=False):
    name = random.choice([*map(repr, names), *[""] * len(names) * own])
    terms = [f"round > {random.randint(1, 7)}"] * 3 + [f"out({name})"] * 3
    terms += [f"staggered({name})", f"bruises({name}) >= 3", f"fled({name})", "round % 4 == 0"]
    terms += [f"out({name}) >= 2", *(f"done({task!r})" for task in tasks * 2)]
    joined = random.choice(["{}", "{}", "{} and {}", "{} or {}", "{} and not {}"])
    return joined.format(random.choice(terms), random.choice(terms))


def _plain_encounter(random):
    """Quick turns are the rule here."""
    sides = [
        [fighter(f"{side} {kind}", **some_defenses(random)) for kind in "AB"[: random.randint(1, 2)]]
        * random.randint(1, 3)
        for side in ("Hero", "Villain")
    ]
    return mm.Encounter(heroes=sides[0], villains=sides[1], tactics=random.choice(["simple", "typical"]))


def some_scene(random):
    met = random.choice([some_encounter, _plain_encounter])(random)
    if random.random() < 0.4:
        met = met.replace(bystanders=[mm.Character(name="Onlooker", pl=1, minion=random.random() < 0.5)] * 2)
    names = sorted({*met.names, *map(stem, met.names), "heroes", "villains"})
    tasks = [
        {"name": name, "skill": "strength", "dc": random.randint(5, 24), "successes": random.randint(1, 4)}
        | some(random, 0.6, by=names)
        for name in ["Lift", "Push"][: random.choice([0, 0, 1, 1, 2])]
    ]
    chores = [task["name"] for task in tasks]
    fighters = []
    for each in met.fighters:
        changes = some(random, 0.1, bruises=[1, 3], staggered=[True], fatigue=[1, 2])
        changes |= some(random, 0.15, arrives=[2, 4, _some_condition(random, names, chores)])
        changes |= some(random, 0.2, flees=[_some_condition(random, names, chores, own=True)])
        fighters.append(each.replace(**changes))
    endings = [
        {"name": f"End {number}", "when": _some_condition(random, names, chores), "result": result}
        for number, result in enumerate(random.choices(RESULTS, (3, 3, 1), k=random.randint(0, 3)))
    ]
    heroes, combatants = len(met.heroes), len(met.heroes + met.villains)
    if tasks and random.random() < 0.3:
        endings.append({"name": "Lifted", "when": "done('Lift')", "result": "win"})
        met = met.replace(hero_tactics="expert")
    return met.replace(
        heroes=fighters[:heroes],
        villains=fighters[heroes:combatants],
        bystanders=fighters[combatants:],
        tasks=tasks,
        endings=endings,
        hero_tactics=(met.hero_tactics or met.tactics).replace(**some(random, 0.2, scene=CHOICES["scene"])),
        **some(random, 0.3, gm_rerolls=[1, 3]),
    )
