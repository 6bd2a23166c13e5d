"""Times scenes and custom rules against the same fighters without them, by the turn and on one worker.

Run `python benchmarks/scenes.py`. The status is 1 if any keeps under 70% of the speed.
"""

import sys
import time
from pathlib import Path

import mmstats as mm

EXAMPLES = Path(__file__).parent.parent / "examples"
LEAST, SECONDS = 0.7, 0.4
RULES = {
    "two turns": [{"changes": "turns", "to": "2", "who": "villains"}],
    "escalation": [{"changes": "attack", "to": "value + min(round - 1, 6)", "who": "heroes"}],
    "three degrees off": [
        {"changes": "degrees", "to": "value - 1 if value >= 3 else value", "who": "villains", "uses": 3}
    ],
    "hit points": [
        {"changes": "degrees", "to": "4 * (missed_by >= 40)"},
        {"changes": "bruises", "to": "max(missed_by - bruises(), 0)"},
    ],
}


def timed(encounter: mm.Encounter, trials: int) -> tuple[float, float]:
    began = time.process_time()
    turns = mm.fight(encounter, trials=trials, seed=1, workers=1).mean_turns * trials
    return time.process_time() - began, turns


def seconds_a_turn(encounters: tuple[mm.Encounter, ...]) -> list[float]:
    """The runs alternate, so that a busy machine slows both."""
    trials = 500
    while timed(encounters[-1], trials)[0] < SECONDS / 2:
        trials *= 3
    runs = [[timed(each, trials) for each in encounters] for _ in range(3)]
    return [spent / turns for spent, turns in map(min, zip(*runs, strict=True))]


def without_scene(scene: mm.Encounter) -> mm.Encounter:
    plain = [each.replace(arrives=None, flees=None, tactics=None) for each in scene.villains]
    return mm.Encounter(heroes=scene.heroes, villains=plain, tactics=scene.tactics)


def pairs() -> dict[str, tuple[mm.Encounter, mm.Encounter]]:
    found = {}
    for tactics in ("typical", "expert"):
        for name in ("rescue", "siege", "ringleader"):
            scene = mm.load_encounter(EXAMPLES / f"{name}.toml").replace(tactics=tactics, distance=None)
            found[f"{name}, {tactics}"] = scene, without_scene(scene)
        bare = mm.Encounter(heroes="4 x pl10", villains="pl14", tactics=tactics)
        clock = {"when": "round > 8", "result": "loss"}
        found[f"plain fighters, a clock, {tactics}"] = bare.replace(endings=[clock]), bare
        boss = mm.load_encounter(EXAMPLES / "lone-boss.toml").replace(tactics=tactics)
        for label, plain in (("plain fighters", bare), ("lone-boss", boss)):
            for name, rules in RULES.items():
                found[f"{label}, {name}, {tactics}"] = plain.replace(rules=mm.Rules(custom=rules)), plain
    return found


if __name__ == "__main__":
    kept = []
    for label, encounters in pairs().items():
        with_it, without = seconds_a_turn(encounters)
        kept.append(without / with_it)
        print(
            f"{label}: {with_it * 1e9:.0f} ns a turn against {without * 1e9:.0f}, {kept[-1]:.0%} of the speed"
        )
    sys.exit(0 if min(kept) >= LEAST else 1)
