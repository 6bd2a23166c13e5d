"""The choices of the settings, in a game master's words."""

from typing import Any

from mmstats.characters.encounters import SIDES, Encounter
from mmstats.characters.scenes import RESULTS, Task
from mmstats.characters.tactics import CHOICES, ORDERS, PRESETS, Tactics
from mmstats.formulas import SCENE_WORDS
from mmstats.rules.scenes import MOST_ENDINGS, MOST_TASKS
from mmstats.rules.traits import ABILITIES, DEFENSES, SKILLS

_FIRST_DISTANCE = 60
_PRESETS = {
    "simple": "Each uses its first attack on the first foe standing. No maneuvers, no teamwork.",
    "typical": "Like most tables: each picks a foe, uses its best attack and its advantages, finishes off "
    "the staggered and helps the fallen.",
    "expert": "Like players out to win: they focus their attacks, and use maneuvers, teamwork, extra effort "
    "and hero points wherever those pay.",
}
_CHOICES = {
    "target": (
        "Whom to attack",
        {
            "first": "The first foe standing",
            "random": "Any foe, until it drops",
            "obvious": "Any foe, but finish the staggered",
            "focus": "The foe whose fall pays most",
        },
    ),
    "attack": (
        "Which attack",
        {
            "first": "The first on the sheet",
            "best": "The best against that foe",
            "adaptive": "The best, given the foe's wounds",
        },
    ),
    "minions": (
        "Against minions",
        {"roll": "Always roll", "routine": "A routine check, if it hits", "better": "Whichever does more"},
    ),
    "trades": (
        "Trade-offs, such as Power Attack",
        {"none": "Never", "advantages": "Only with the advantage", "any": "Any that pay"},
    ),
    "hero_points": (
        "Hero points",
        {
            "none": "Never spent",
            "knockout": "To reroll a knockout",
            "staggered": "Also when staggered or stunned",
            "best": "Wherever they pay best",
        },
    ),
    "actions": (
        "Other actions",
        {
            "none": "Only attacks",
            "basic": "Also heal, wake, escape, inspire",
            "all": "Also every maneuver and teamwork",
        },
    ),
    "scene": (
        "What ends the scene",
        {"ignore": "Ignore it", "follow": "Play to it", "weigh": "Weigh it against all else"},
    ),
    "movement": (
        "Moving on the field",
        {"straight": "Straight at the target", "tactical": "Keep out of reach, and spread out"},
    ),
}
_ORDERS = {
    "attack_first": ("Attack first", "Nobody else is attacked while one of these stands."),
    "guard": ("Guard", "They avenge, heal and shield these before others."),
    "opening": ("Open with", "Their first standard actions, in this order."),
    "never": ("Never use", "Attacks, actions and advantages that they hold back."),
}
_RESULTS = {"win": "The heroes win", "loss": "The heroes lose", "stalemate": "A stalemate"}
_WORDS = {
    "round": ("round", "The round, from 1"),
    "standing": ("standing('Name')", "How many of that name still stand"),
    "out": ("out('Name')", "How many are out of the fight"),
    "staggered": ("staggered('Name')", "How many are staggered"),
    "fled": ("fled('Name')", "How many have fled"),
    "bruises": ("bruises('Name')", "Their bruises, added up"),
    "done": ("done('Task')", "Whether that task is finished"),
}


def vocabulary() -> dict[str, Any]:
    return {
        "presets": [
            {"name": name, "about": _PRESETS[name], "choices": dict(zip(CHOICES, usual, strict=True))}
            for name, usual in PRESETS.items()
        ],
        "choices": [
            {
                "key": key,
                "label": _CHOICES[key][0],
                "options": [{"value": each, "label": _CHOICES[key][1][each]} for each in values],
            }
            for key, values in CHOICES.items()
        ],
        "orders": [
            {"key": key, "label": _ORDERS[key][0], "about": _ORDERS[key][1], "repeats": key == "opening"}
            for key in ORDERS
        ],
        "surprised": [{"value": side, "label": f"The {side}"} for side in SIDES],
        "results": [{"value": each, "label": _RESULTS[each]} for each in RESULTS],
        "traits": [*SKILLS, *(each.capitalize() for each in (*ABILITIES, *DEFENSES))],
        "words": [_WORDS[word] for word in SCENE_WORDS],
        "most": {"endings": MOST_ENDINGS, "tasks": MOST_TASKS},
        "usual": {name: getattr(Encounter, name) for name in ("gm_rerolls", "spread", "ceiling")}
        | {"preset": Tactics.preset, "distance": _FIRST_DISTANCE, "successes": Task.successes},
    }
