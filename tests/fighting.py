"""Fighters, scripted fights and random encounters that the tests of fights share."""

import math
from functools import partial
from pathlib import Path

from conftest import some, some_rules

import mmstats as mm
from mmstats.characters.lineups import stem
from mmstats.characters.orders import ACTIONS, FORBIDDABLE
from mmstats.characters.tactics import CHOICES, PRESETS
from mmstats.combat.arenas import Arena
from mmstats.combat.setup.layouts import Layout
from mmstats.fights.decoding import events_of
from mmstats.fights.events import Event
from mmstats.fights.narration import KINDS
from mmstats.rules.traits import MODELLED_ADVANTAGES, POWER_ADVANTAGES

_IN_ANY_FIGHT = {name: values for name, values in CHOICES.items() if name not in ("scene", "movement")}
_PLAIN_ADVANTAGES = [name for name in MODELLED_ADVANTAGES if name not in POWER_ADVANTAGES]
_PLAIN_WORDS = FORBIDDABLE[: FORBIDDABLE.index("Create")]
PARTY = Path(__file__).parent.parent / "examples" / "party.toml"


def fighter(name, attack=None, **fields):
    """The plain PL 10 fighter without hero points, with changes to it and to its one attack."""
    attacks = [{"name": "Hit"} | (attack or {})]
    return mm.Character(**{"name": name, "pl": 10, "hero_points": 0, "attacks": attacks} | fields)


def dummy(name="B", **fields):
    """One who never attacks, and so rolls no dice of its own."""
    return fighter(name, attacks=[], **fields)


def encounter(heroes, villains, tactics="simple", surprised=None, **rules):
    sides = [[side] if isinstance(side, mm.Character) else side for side in (heroes, villains)]
    return mm.Encounter(
        heroes=sides[0], villains=sides[1], tactics=tactics, surprised=surprised, rules=mm.Rules(**rules)
    )


def scripted(heroes, villains, dice, initiative=None, **options):
    """The events of a fight on these dice, after which all are 1. A face above 20 forces a result.

    Fighters act in the order listed, unless their initiative dice are given.
    """
    layout = Layout(encounter(heroes, villains, **options))
    initiative = initiative or [900 - 30 * place for place in range(layout.size)]
    return events_of(layout, 1, 0, [*initiative, *dice, 1])


def during(events, number):
    """The events of a round, which must have been played."""
    found = [each for each in events if each.round == number]
    assert found, f"there is no round {number}"
    return found


def first_round(*arguments, **options):
    return during(scripted(*arguments, **options), 1)


def event(kind, fighter=None, **fields):
    """What to look for. A slip in a name is refused, or a test that it is absent would always pass."""
    assert kind in KINDS
    assert set(fields) <= set(Event._fields)
    return {"event": kind} | ({"fighter": fighter} if fighter else {}) | fields


attack_by, resistance, damage = (partial(event, kind) for kind in ("attack", "resistance", "damage"))


def matching(events, wanted):
    return [each for each in events if wanted.items() <= each._asdict().items()]


def rounds_with(events, wanted, last):
    """In which rounds, up to the last, there is such an event."""
    return [number for number in range(1, last + 1) if matching(during(events, number), wanted)]


def happens(events, *wanted):
    """Such events occur in this order. Those in a list follow each other at once."""
    at = 0
    for each in wanted:
        run = each if isinstance(each, list) else [each]
        starts = (
            start
            for start in range(at, len(events))
            if all(matching(events[place : place + 1], step) for place, step in enumerate(run, start))
        )
        start = next(starts, None)
        assert start is not None, "\n".join([f"{each} is missing from:", *map(_shown, events[at : at + 30])])
        at = start + len(run)


def _shown(found):
    return str({name: value for name, value in found._asdict().items() if value is not None})


def tallies(arena):
    return arena.tally.tobytes() + arena.read(arena.fight.tallies).tobytes()


def assert_same_alone_as_in_a_run(layout, seed, count):
    """Gives how each fight ended."""
    run, backwards = Arena(layout, seed), Arena(layout, seed, tells=True)
    endings = run.play(0, count)
    assert [backwards.play(number, 1)[0] for number in reversed(range(count))] == endings[::-1].tolist()
    assert tallies(run) == tallies(backwards)
    return endings


def error_of(chance, trials):
    return math.sqrt(max(chance * (1 - chance), 1 / trials) / trials)


def _some_effect(random, effect):
    fields = {"effect": effect, "rank": random.randint(3, 12)}
    fields |= some(random, 0.2, secondary_effect=[True], penetrating=[1, 3], descriptors=[["fire"]])
    fields |= some(random, 0.2, affects_insubstantial=[1, 2], affects_corporeal=[4, 8])
    if effect == "affliction":
        fields |= some(random, 0.5, resisted_by=["will", "dodge"], cumulative=[True], progressive=[True])
        fields |= some(random, 0.15, instant_recovery=[True], one_sense=[True])
        degrees = [
            ["dazed", "entranced", "fatigued", "impaired", "hindered and vulnerable"],
            ["compelled", "defenseless", "disabled", "exhausted", "immobile", "prone", "stunned"],
            ["asleep", "controlled", "incapacitated", "paralyzed", "transformed", "unaware"],
        ]
        fields["conditions"] = [random.choice(each) for each in degrees[: random.choice([2, 3, 3])]]
    if effect == "weaken":
        fields["weakens"] = random.choice(
            ["toughness", "stamina", "fighting", "strength", "will", "awareness"]
        )
    return fields


def some_attack(random, effects=("damage", "damage", "affliction", "weaken", "move object"), plain=False):
    effect = random.choice(effects)
    attack = _some_effect(random, effect) | {"range": random.choice(["close", "close", "ranged"])}
    if random.random() < 0.15:
        attack["range"] = "perception"
    if random.random() < 0.2:
        attack |= {"area": True} | some(random, 0.3, targets=[1, 5], dodge_negates=[True])
    elif attack["range"] != "perception":
        attack["bonus"] = random.randint(0, 14)
        attack |= some(random, 0.25, multiattack=[True], improved_critical=[1, 4])
        attack |= some(random, 0.1, aimed_at=["will"])
    if plain:
        return attack | {"secondary_effect": False} | some(random, 0.2, resisted_by=["will", "fortitude"])
    if effect == "move object":
        attack["damaging"] = random.random() < 0.5
    elif random.random() < 0.25:
        other = random.choice([each for each in ("damage", "affliction", "weaken") if each != effect])
        attack["linked"] = [_some_effect(random, other)]
    return attack


def some_defenses(random):
    fields = {name: random.randint(3, 12) for name in ("dodge", "parry", "fortitude", "toughness", "will")}
    fields |= some(random, 0.2, impervious=[6, 12, 20], minion=[True], sustained_protection=[3], flight=[4])
    fields |= some(random, 0.1, insubstantial=[1, 2, 3, 4], aloft=[True], accurate_sense=[True])
    fields |= some(random, 0.1, cover=["partial", "total"], concealment=["partial", "total"])
    fields |= some(random, 0.1, immunities=[["fire"], ["critical hits"]], half_immunities=[["physical"]])
    fields |= some(random, 0.1, protection_against=[{"fire": 4}], impervious_will=[12], initiative=[-2, 6])
    return fields | {"pl": 10, "hero_points": random.choice([0, 0, 1, 2, 5])}


def some_tactics(random, presets=tuple(PRESETS)):
    return mm.Tactics(random.choice(presets), **some(random, 0.12, **_IN_ANY_FIGHT))


def some_fighter(random):
    subjects = {"Second Chance": ": fire", "Ultimate Effort": ": Toughness", "Skill Mastery": ": Athletics"}
    advantages = [name + subjects.get(name, "") for name in _PLAIN_ADVANTAGES if random.random() < 0.15]
    fields = some_defenses(random) | some(
        random, 0.12, regeneration=[3, 10], healing=[4, 10], surprised=[True]
    )
    attacks = [some_attack(random) for _ in range(random.choice([0, 1, 1, 1, 1, 2, 3]))]
    if random.random() < 0.5:
        fields |= {name: random.randint(0, 9) for name in ("strength", "stamina", "fighting", "presence")}
        attacks += [{"added_to_strength": 0}] * random.randint(0, 1)
    return mm.Character(**fields, advantages=advantages, attacks=attacks)


def some_side(random):
    """Plain fighters are mixed in, so that quick turns and full ones meet."""
    side = []
    for _ in range(random.randint(1, 3)):
        plain = fighter("Plain", **some_defenses(random))
        side += [plain if random.random() < 0.35 else some_fighter(random)] * random.choice([1, 1, 1, 3])
    return side


def _some_orders(random, followers, allies, foes):
    """Orders that one of the followers can obey. Allies and foes are given by name."""
    attacks = sorted({attack.name for each in followers for attack in each.attacks})
    able = {"Aid": allies, "Inspire": any(each.advantage("Inspire") for each in followers)}
    opening = random.choices(
        [*attacks, *(word for word in ACTIONS if able.get(word, True))], k=random.randint(1, 4)
    )
    needed = {*opening, *["Hero points"] * ("Inspire" in opening)}
    never = random.sample(
        [name for name in (*attacks, *_PLAIN_WORDS) if name not in needed], random.randint(1, 5)
    )
    named = [random.choice([name, stem(name)]) for name in random.sample(foes, min(len(foes), 2))]
    orders = some(random, 0.5, attack_first=[named, named[:1]], opening=[opening], never=[never])
    return orders | (some(random, 0.5, guard=[[name] for name in allies]) if allies else {})


def with_some_orders(random, met):
    """Each side's are for all of it, or for one fighter."""
    fighters, names, changes = list(met.fighters), met.names, {}
    sides = range(len(met.heroes)), range(len(met.heroes), len(fighters))
    for field, own, other in zip(("hero_tactics", "villain_tactics"), sides, sides[::-1], strict=True):
        place, foes = random.choice(own), [names[at] for at in other]
        allies, tactics = [names[at] for at in own if at != place], met._tactics_of(place)
        if random.random() < 0.5:
            changes[field] = tactics.replace(
                **_some_orders(random, [fighters[at] for at in own], allies, foes)
            )
        else:
            orders = _some_orders(random, [fighters[place]], allies, foes)
            fighters[place] = fighters[place].replace(tactics=tactics.replace(**orders))
    return met.replace(heroes=fighters[: len(met.heroes)], villains=fighters[len(met.heroes) :], **changes)


def some_encounter(random):
    presets = random.choice([("simple", "typical"), ("simple", "typical"), ("typical", "expert")])
    met = mm.Encounter(
        heroes=some_side(random),
        villains=some_side(random),
        hero_tactics=some_tactics(random, presets),
        villain_tactics=some_tactics(random, presets),
        rules=mm.Rules(**some_rules(random) if random.random() < 0.5 else {}),
        **some(random, 0.1, surprised=["heroes", "villains"]),
    )
    return with_some_orders(random, met) if random.random() < 0.35 else met
