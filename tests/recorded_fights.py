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
from fighting import some_encounter

import mmstats as mm

RECORD = Path(__file__).parent / "data" / "recorded-fights.csv"
ENCOUNTERS, FIGHTS, REPLAYS = 300, 400, 2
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


def encounter_number(number):
    return (some_encounter if number % 10 else _some_brawl)(Random(10_000 + number))


def played(number):
    return mm.fight(encounter_number(number), trials=FIGHTS, seed=number, workers=1)


def _digest(value):
    return hashlib.sha256(repr(value).encode()).hexdigest()[:10]


def row_of(number, result):
    tally, fighters = result._counts.tally, result._counts.fighters
    tallies = [tally[name] for name in _OF_ALL] + [fighters[name] for name in _OF_EACH]
    tallies.append(np.trim_zeros(tally["heroes_fallen"], "b"))
    wins, losses, _ = result._counts.endings
    row = {"encounter": number, "wins": wins, "losses": losses}
    row |= {name: tally[name] for name in ("turns", "turns_squared")}
    row["tallies"] = _digest([np.asarray(each).tolist() for each in tallies])
    row["replays"] = _digest([str(result.replay(fight)) for fight in range(REPLAYS)])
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
    new = [row_of(number, played(number)) for number in range(ENCOUNTERS)]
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
