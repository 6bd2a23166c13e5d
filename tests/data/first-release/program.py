"""What wrote this folder's files, when run in it with the first release (6a2762b) installed.

They are frozen: never run it here with a later one. The tests call its functions, as an old program.
"""

import json
from pathlib import Path

import mmstats as mm

HERE = Path(__file__).parent
STRIKE = {"rank": 8, "defense": 8, "resistance": 8}
HOUSE = mm.Rules(die="3d6", critical_bonus=3, damage_track=((1, "none"), (2, "dazed"), (0, "incapacitated")))
BRICK, BLASTER = mm.lineup("brick pl8, blaster pl8")
ROLL_SWEEPS = [
    (mm.check, {"bonus": [1, 2], "dc": 15, "hero_point": [False, True]}),
    (mm.check, {"bonus": [1, 2], "dc": 15, "die": ["d20", "2d10"]}),
    (mm.check, {"character": BRICK, "trait": "will", "dc": [10, 15]}),
    (mm.opposed, {"bonus": [1, 2], "against": 3}),
    (mm.team_check, {"bonus": [1, 2], "dc": 20, "helpers": [4, 5]}),
    (mm.challenge, {"bonus": [1, 2], "dc": 15, "successes": 2}),
    (mm.initiative, {"bonus": [1, 2], "against": 4}),
    (mm.attack, STRIKE | {"bonus": [7, 8], "rules": HOUSE}),
    (mm.attack, STRIKE | {"bonus": 8, "effect": ["affliction", "weaken"]}),
    (mm.attack, {"character": BLASTER, "target": BRICK, "bruises": [0, 1]}),
    (mm.attacks_to_drop, STRIKE | {"bonus": [7, 8]}),
    (mm.bonus_needed, {"dc": [20, 25], "chance": 0.5}),
    (mm.dc_for, {"bonus": [1, 2], "chance": 0.5}),
]


def sweep_rolls(checkpoint, seed=None):
    return [
        mm.sweep(question, trials=200, seed=seed, checkpoint=checkpoint, **case)
        for question, case in ROLL_SWEEPS
    ]


def sweep_fights(checkpoint, seed=None):
    duel = mm.Encounter(heroes="pl8", villains="pl8")
    return mm.sweep(mm.fight, duel, villain_pl=[7, 8], trials=200, seed=seed, checkpoint=checkpoint)


def fighters():
    """Every key of that release, a name that a spreadsheet would run, and every archetype."""
    names = "brick,speedster,blaster,martial artist,psychic,controller,healer,paragon,marksman,beast,mystic"
    archetypes = mm.lineup(", ".join(f"{name} pl9" for name in [*names.split(","), "mastermind"]))
    odd = mm.Character(name='=Zoë’s, "No. 1"', pl=3, advantages=["Luck 2"], not_modelled=["Summon 8"])
    return [*mm.load_characters(HERE.parent / "format-1.toml"), odd, *archetypes]


def figures(character):
    """What was worked out, and so is in no file."""
    totals = [getattr(character, name) for name in ("dodge", "parry", "fortitude", "toughness", "will")]
    attacks = [
        [each.name, each.effect, each.bonus, each.rank, each.resisted_by] for each in character.attacks
    ]
    return [character.name, character.pl, character.initiative, *totals, attacks]


if __name__ == "__main__":
    mm.save(mm.load_encounter(HERE.parent / "format-1.toml"), HERE / "encounter.toml")
    for ending in ("toml", "csv", "xlsx"):
        mm.save(mm.Encounter(heroes=fighters()[:2], villains=fighters()[2:]), HERE / f"sides.{ending}")
    lines = (json.dumps({"given": each.to_dict(), "figures": figures(each)}) + "\n" for each in fighters())
    (HERE / "fighters.jsonl").write_text("".join(lines))
    sweep_rolls(HERE / "rolls.jsonl", 77)
    sweep_fights(HERE / "fights.jsonl", 77)
