"""A record of seeded, random encounters, which shows any change in how fights are played.

After a change that is meant, `python tests/recorded_fights.py` records them afresh. It also says how far
the new figures lie from the old, so that a change of dice alone can be told from a change of rules.
"""

import csv
import hashlib
import math
from pathlib import Path
from random import Random

import numpy as np
from fighting import fighter, some_encounter
from scenery import on_some_field, some_scene, with_some_powers, with_some_rules

import mmstats as mm
from mmstats.characters.orders import ACTIONS

RECORD = Path(__file__).parent / "data" / "recorded-fights.csv"
ENCOUNTERS, FIGHTS, REPLAYS = 620, 400, 2
_FIRST_SCENE, _FIRST_WITH_RULES, _FIRST_FIELD, _FIRST_WITH_POWERS = 300, 380, 420, 520
_BOSS = {"dodge": 14, "parry": 14, "toughness": 16, "fortitude": 12, "will": 8}
_OF_ALL = ("turns", "turns_squared", "rounds", "points_spent", "points_squared")
_OF_EACH = ("attacks", "harms", "foes_dropped", "points_spent", "bruises", "ends", "first_falls", "downs")


def _some_brawl(random):
    """Weak but skilled experts beside strong ones, since random parties hardly ever trip, grab or feint."""
    tricks = ["Improved Trip", "Improved Grab", "Improved Hold", "Set-up 2", "Teamwork", "Interpose", "Taunt"]
    skills = ("Athletics", "Acrobatics", "Deception", "Intimidation")
    helper = mm.Character(
        name="Helper",
        pl=10,
        strength=random.choice([0, 0, 9]),
        fighting=random.randint(12, 18),
        skills={name: 14 for name in skills if random.random() < 0.4},
        advantages=[name for name in tricks if random.random() < 0.4],
        attacks=[{"added_to_strength": 0}],
    )
    boss = mm.Character(pl=random.randint(12, 15), strength=random.randint(2, 10), attacks=[{"name": "Maul"}])
    allies = list(mm.lineup(f"{random.randint(2, 8)} x pl10"))
    allies[0] = allies[0].replace(advantages=["Takedown"])
    minions = [mm.Character(pl=3, minion=True)] * random.choice([0, 0, 3])
    return mm.Encounter(
        heroes=[helper, *allies], villains=[*minions, boss.replace(**_BOSS)], tactics="expert"
    )


def _some_drill(random):
    """Orders, and fighters with nothing better to do, bring about what the weights might never choose."""
    drilled = mm.Character(
        name="Drilled",
        pl=10,
        hero_points=2,
        **dict.fromkeys(("strength", "stamina", "agility", "fighting"), random.randint(8, 12)),
        skills={"Deception": 16, "Intimidation": 12},
        advantages=["Inspire 2", "Interpose", "Set-up", "Ultimate Effort: Toughness"],
        attacks=[{"added_to_strength": 0}],
        tactics=mm.Tactics("expert", opening=random.sample(ACTIONS, len(ACTIONS)), guard=["Ward"]),
    )
    medic = fighter("Medic", attacks=[], healing=random.choice([0, 8]))
    lull = {"effect": "affliction", "resisted_by": "will", "conditions": ["fatigued", "exhausted", "asleep"]}
    sandman = fighter("Sandman", lull | {"range": "perception", "rank": 14}, tactics="simple")
    # Alone the rams cannot pass the wall's Impervious, so they attack as a team.
    wall = fighter("Wall", impervious=22)
    ram = fighter("Ram", tactics=mm.Tactics(actions="all", attack_first=["Wall"]))
    return mm.Encounter(
        heroes=[fighter("Ward", will=0), drilled, medic, *[ram] * 3],
        villains=[sandman, wall, fighter("Brute", {"rank": random.randint(10, 25)})],
    )


def _some_sweep(random):
    """Minions to mow down, and a stun for a hero point to lift, by habits that no weight decides."""
    sweeper = fighter("Sweeper", {"bonus": 15}, advantages=["Takedown"], hero_points=2, tactics="simple")
    gunner = fighter("Gunner", {"bonus": 20, "range": "ranged", "multiattack": True}, hero_points=2)
    stun = {"effect": "affliction", "range": "perception", "rank": 16, "conditions": ["dazed", "stunned"]}
    minions = [mm.Character(pl=3, minion=True)] * random.randint(6, 12)
    return mm.Encounter(
        heroes=[gunner, sweeper], villains=[*minions, fighter("Stunner", stun, tactics="simple")]
    )


def _some_race(random):
    """An expert could win by a task, and may find the foe quicker."""
    return mm.Encounter(
        heroes=fighter("Runner", skills={"Athletics": 5}),
        villains=fighter("Guard", pl=random.randint(2, 6), minion=True),
        tasks=[{"name": "Lift", "skill": "Athletics", "dc": 15, "successes": random.randint(4, 8)}],
        endings=[{"name": "Lifted", "when": "done('Lift')", "result": "win"}],
        tactics="expert",
    )


def _some_rescue(random):
    """A leader with nothing better to do than to lift a stun, and a thief than to take a weapon."""
    stun = {
        "effect": "affliction",
        "range": "perception",
        "rank": random.randint(20, 25),
        "conditions": ["stunned"],
    }
    leader = fighter("Leader", attacks=[], hero_points=2, advantages=["Leadership"])
    thief = mm.Character(name="Thief", pl=10, strength=0, fighting=18, advantages=["Improved Disarm"])
    stunner = fighter("Stunner", stun | {"disarmable": True}, toughness=20, tactics="simple")
    return mm.Encounter(heroes=[fighter("Ward"), leader, thief], villains=stunner)


def encounter_number(number):
    if number >= _FIRST_WITH_POWERS:
        return (with_some_powers if number % 50 else _some_rescue)(Random(10_000 + number))
    if number >= _FIRST_FIELD:
        return on_some_field(Random(10_000 + number))
    if number >= _FIRST_SCENE:
        some = with_some_rules if number >= _FIRST_WITH_RULES else some_scene if number % 20 else _some_race
        return some(Random(10_000 + number))
    special = {
        0: _some_brawl,
        5: _some_drill,
        10: _some_brawl,
        15: _some_sweep,
        20: _some_brawl,
        25: _some_drill,
    }
    return special.get(number % 30, some_encounter)(Random(10_000 + number))


def played(number):
    """The result, and its first replays."""
    result = mm.fight(encounter_number(number), trials=FIGHTS, seed=number, workers=1)
    return result, [result.replay(fight) for fight in range(REPLAYS)]


def _digest(value):
    return hashlib.sha256(repr(value).encode()).hexdigest()[:10]


def row_of(number, result, replays):
    tally, fighters = result._counts.tally, result._counts.fighters
    tallies = [tally[name] for name in _OF_ALL] + [fighters[name] for name in _OF_EACH]
    tallies.append(np.trim_zeros(tally["heroes_fallen"], "b"))
    wins, losses, _ = result._counts.endings
    row = {"encounter": number, "wins": wins, "losses": losses}
    row |= {name: tally[name] for name in ("turns", "turns_squared")}
    row["tallies"] = _digest([np.asarray(each).tolist() for each in tallies])
    row["replays"] = _digest([str(each) for each in replays])
    return {name: str(value) for name, value in row.items()}


def recorded():
    with RECORD.open(newline="") as file:
        return list(csv.DictReader(file))


def _errors_apart(old, new, total, squares):
    """How many standard errors lie between the means of two independent runs."""
    sums, squared = ([int(row[name]) for row in (old, new)] for name in (total, squares))
    variance = sum(squared) / (2 * FIGHTS) - (sum(sums) / (2 * FIGHTS)) ** 2
    return (sums[1] - sums[0]) / math.sqrt(2 * FIGHTS * variance) if variance > 0 else 0.0


def main():
    old = recorded() if RECORD.exists() else []
    new = [row_of(number, *played(number)) for number in range(ENCOUNTERS)]
    with RECORD.open("w", newline="") as file:
        writer = csv.DictWriter(file, new[0], lineterminator="\n")
        writer.writeheader()
        writer.writerows(new)
    pairs = list(zip(old, new, strict=False))
    changed = [(before, after) for before, after in pairs if before["tallies"] != after["tallies"]]
    retold = sum(before["replays"] != after["replays"] for before, after in pairs)
    print(f"Recorded {len(new)} encounters: {len(changed)} have other tallies, and {retold} other replays.")
    for total, squares in [("wins", "wins"), ("turns", "turns_squared")] * bool(changed):
        apart = np.array([_errors_apart(*pair, total, squares) for pair in changed])
        worst = np.abs(apart).argmax()
        print(
            f"{total}: {math.sqrt(np.mean(apart**2)):.2f} standard errors apart (root mean square), "
            f"and at most {abs(apart[worst]):.1f}, in encounter {changed[worst][0]['encounter']}."
        )
    if changed:
        print("Other dice alone give up to about 1, and at most about 3.5.")


if __name__ == "__main__":
    main()
