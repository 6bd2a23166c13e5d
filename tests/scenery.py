"""Random scenes, which the tests of fights share."""

from conftest import some, some_rules
from fighting import fighter, some_defenses, some_encounter, some_fighter, some_tactics

import mmstats as mm
from mmstats.characters.lineups import stem
from mmstats.characters.scenes import RESULTS
from mmstats.characters.tactics import CHOICES
from mmstats.rules.field import SHAPES
from mmstats.rules.traits import POWER_ADVANTAGES

_OF_A_SETTING = {name: CHOICES[name] for name in ("scene", "movement")}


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


def some_scene(random, met=None):
    met = met or random.choice([some_encounter, _plain_encounter])(random)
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


FORMULAS = {
    "initiative": ["value + 5", "pl - bruises('heroes')"],
    "turns": ["2", "1 + round % 2", "value - (round == 2)", "1 + staggered() + out('villains')"],
    "attack": ["value + min(round - 1, 6)", "value - 2 * has('fire')", "value + bruises()", "max(value, 12)"],
    "defense": ["value - staggered()", "value + standing('heroes')", "value // 2", "value + 3"],
    "rank": ["value + hit_by", "value + 3 * (natural >= 18)", "value - 2", "value + staggered('villains')"],
    "resistance": ["value + 2 * has('damage')", "max(value, 8)", "value - hit_by", "value + 9 * (round < 3)"],
    "degrees": [
        "value - 1",
        "value - 1 if value >= 3 else value",
        "value + (natural == 1)",
        "4 * (missed_by > 14)",
    ],
    "bruises": [
        "max(value, missed_by > 0)",
        "value * hit_by",
        "missed_by * 20",
        "value * (1 - minion) * (round > 1)",
    ],
}


def with_some_rules(random, met=None):
    met = met or random.choice([some_encounter, _plain_encounter, _plain_encounter, some_scene])(random)
    names = sorted({*map(stem, met.names), "heroes", "villains"})
    rules = [
        {"changes": number, "to": random.choice(FORMULAS[number])}
        | some(random, 0.4, who=names, uses=[1, 2, 5])
        for number in random.choices(list(FORMULAS), k=random.randint(1, 4))
    ]
    if met.tasks:
        rules.append({"changes": "attack", "to": "value - 2 + 2 * done('Lift')"})
    return met.replace(rules=met.rules.replace(custom=rules))


def _with_some_span(random, attack):
    if attack.area:
        return attack.replace(
            **some(random, 0.8, shape=list(SHAPES)), **some(random, 0.2, area_size=[1], selective=[True])
        )
    if attack.range == "ranged":
        return attack.replace(**some(random, 0.3, extended_range=[-3, -1, 1]))
    return attack.replace(**some(random, 0.1 * (attack.range == "close"), reach=[5]))


def _with_some_gait(random, each):
    changes = some(
        random, 0.15, speed=[-1, 1, 3, 12], leaping=[2, 5], teleport=[1], reach=[10], flight=[1, 3]
    )
    changes |= some(random, 0.1, at=[[0, 0], [40, -70], [-20, 90]])
    extra = [name for name in ("Move-by Action", "Takedown 2") if random.random() < 0.15]
    advantages = [name for name in each.advantages if not (name == "Takedown" and "Takedown 2" in extra)]
    attacks = [_with_some_span(random, attack) for attack in each._given.get("attacks", ())]
    return each.replace(
        **changes, advantages=advantages + extra, attacks=attacks if "attacks" in each._given else None
    )


def on_some_field(random, met=None):
    met = met or random.choice(
        [some_encounter, some_encounter, _plain_encounter, some_scene, with_some_rules]
    )(random)
    moved = {
        side: [_with_some_gait(random, each) for each in getattr(met, side)]
        for side in ("heroes", "villains")
    }
    return met.replace(
        **moved,
        distance=random.choice([0, 20, 60, 60, 150, 400]),
        tasks=[task.replace(**some(random, 0.5, at=[[10, 60]])) for task in met.tasks],
        **some(random, 0.3, spread=[0, 5, 40], ceiling=[0, 12, 60]),
    )


def _with_some_modifiers(random, attack):
    changes = some(
        random, 0.08, unreliable=[True], uses=[1, 3], fades=[True], tiring=[True], distracting=[True]
    )
    changes |= some(random, 0.08, activation=["move", "standard"], side_effect=[6], sense_dependent=[True])
    changes |= some(random, 0.15, disarmable=[True], array=["Array"])
    changes |= {"check_required": 3, "check_skill": "strength"} if random.random() < 0.06 else {}
    if attack.effect != "move object":
        changes |= some(random, 0.08, resistible=["will"])
        changes |= some(random, 0.1 * attack.rolled, homing=[1, 3], grab_based=[True])
        changes |= some(random, 0.12 * (not attack.area), split=[1, 3], concentration=[True])
    return attack.replace(
        **changes | some(random, 0.3 * (attack.effect == "affliction"), overcome_by=["damage"])
    )


def _with_some_gifts(random, each, often=1):
    attacks = [_with_some_modifiers(random, attack) for attack in each._given.get("attacks", ())]
    extras = [
        {"name": "Aura", "reaction": True, "rank": 6, "secondary_effect": random.random() < 0.3},
        {"name": "Quell", "effect": "nullify", "bonus": 10, "rank": 10}
        | some(random, 0.4, concentration=[True], simultaneous=[True], nullifies=["fire"]),
        {"name": "Sway", "effect": "affliction", "range": "perception", "resisted_by": "will", "rank": 11}
        | {"conditions": ["dazed", "compelled", "controlled"]},
    ]
    attacks += [extra for extra in extras if random.random() < 0.12 * often]
    creature = {"name": "Imp", "pl": random.choice([4, 8])}
    summon = {"creature": creature, "count": random.randint(1, 3)}
    summon |= random.choice([{}, {"horde": True}, {"heroic": True}, {"present": True}])
    changes = some(
        random, 0.08 * often, deflect=[8, 14], create=[8], luck_control=[1], obscures=["partial", "total"]
    )
    changes |= some(
        random, 0.12 * often, summons=[[summon]], weaknesses=[["fire"]], in_favored_environment=[True]
    )
    changes |= some(random, 0.5 * ("deflect" in changes), reflect=[True])
    changes |= some(
        random, 0.3, arrayed=[dict.fromkeys(["sustained_protection", "flight", "healing"], "Array")]
    )
    advantages = [*each.advantages, *(name for name in POWER_ADVANTAGES if random.random() < 0.2)]
    return each.replace(
        **changes, advantages=advantages, attacks=attacks if "attacks" in each._given else None
    )


def with_some_powers(random, met=None, often=1):
    met = met or random.choice([some_encounter, some_encounter, _plain_encounter, some_scene, on_some_field])(
        random
    )
    return met.replace(
        **{
            side: [_with_some_gifts(random, each, often) for each in getattr(met, side)]
            for side in ("heroes", "villains")
        }
    )


def _with_some_more(random, each):
    """What the other generators leave out: a creature with powers of its own, and tactics for one fighter."""
    summons = list(each.summons)
    if summons and random.random() < 0.6:
        creature = _with_some_gait(random, _with_some_gifts(random, some_fighter(random), 2))
        summons = [summons[0].replace(creature=creature.replace(name="Imp", summons=None, at=None))]
    own = {"tactics": some_tactics(random).replace(**some(random, 0.3, **_OF_A_SETTING))}
    powers = {"Create": each.create, "Deflect": each.deflect, "Obscure": each.obscures != "none"}
    powers["Summon"] = summons and not summons[0].present
    if not each.tactics and random.random() < 0.4 and (opening := [word for word in powers if powers[word]]):
        return each.replace(summons=summons or None, tactics=own["tactics"].replace(opening=opening))
    return each.replace(summons=summons or None, **own if not each.tactics and random.random() < 0.2 else {})


def with_everything(random):
    """A scene on a field, with further powers, custom rules and house rules."""
    met = with_some_rules(random, some_scene(random, some_encounter(random)))
    met = with_some_powers(random, on_some_field(random, met) if random.random() < 0.8 else met, often=2)
    rules = met.rules.replace(**some_rules(random))
    return met._with_fighters([_with_some_more(random, each) for each in met.fighters]).replace(rules=rules)


def some_adventure(random):
    scenes = [
        mm.Scene(
            encounter=with_everything(random),
            **some(random, 0.6, rest=[1, 3, 70], award=[1, 2], must_win=[False]),
        )
        for _ in range(random.randint(2, 3))
    ]
    return mm.Adventure(scenes=scenes)
