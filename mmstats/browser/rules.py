"""The house rules that can be chosen, and what is wrong with each field of those that were."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from mmstats.browser.encounters import Keys, encounter_of
from mmstats.browser.recipes import BOSS, HERO, RECIPES, TASK
from mmstats.characters.encounters import Encounter
from mmstats.characters.lineups import stem
from mmstats.errors import InputError, choice
from mmstats.formulas import SIDE_NAMES
from mmstats.rules.custom import MOST_RULES, WORDS_KNOWN, CustomRule
from mmstats.rules.options import _CHOICES, DEFAULTS, MEANINGS, Rules

_OPTIONS = {
    "mid3d20": "The middle of three d20",
    "all": "All checks",
    "skills": "All but resistance checks",
    "none": "No checks",
    "damage": "Checks against Damage",
}
_LABELS = {"die": "The dice that are rolled", "damage_track": "What each degree of Damage does"}
_HINTS = {
    "fumble_to": "With 0, nobody fumbles.",
    "miss_by_five_is_two_degrees": "Missing by exactly 5 is two degrees of failure.",
    "raised_reroll_is_natural": "A rerolled 10, raised to 20, is a natural 20.",
    "damage_track": "Put / between degrees. Each is bruises, a condition or both, as in 2 bruises+dazed. "
    "The last covers all worse failures.",
}
_CHANGES = {
    "initiative": "Initiative bonus",
    "turns": "Turns in a round",
    "attack": "Attack bonus",
    "defense": "Parry or Dodge",
    "rank": "Effect's rank",
    "resistance": "Resistance bonus",
    "degrees": "Degrees of failure",
    "bruises": "Bruises taken",
}
_WORDS = {
    "value": ("value", "The number so far, with every other modifier in it"),
    "pl": ("pl", "The fighter's power level"),
    "minion": ("minion", "Whether the fighter is a minion"),
    "has": ("has('fire')", "Whether the effect has that descriptor, or is that effect"),
    "hit_by": ("hit_by", "The attack check's degrees of success"),
    "natural": ("natural", "What the die shows: the attack's for a rank, otherwise the resistance check's"),
    "missed_by": ("missed_by", "How far the resistance check fell short"),
    "round": ("round", "The round, from 1"),
    "bruises": ("bruises('Name')", "Their bruises; with empty brackets, the fighter's own"),
    "standing": ("standing('heroes')", "How many of that side or name still stand"),
    "staggered": ("staggered('Name')", "How many are staggered"),
    "out": ("out('Name')", "How many are out"),
    "fled": ("fled('Name')", "How many have fled"),
    "done": ("done('Task')", "Whether that task is finished"),
}


def _label(name: str) -> str:
    return _LABELS.get(name, MEANINGS[name])


def _ruling(name: str, usual: Any) -> Keys:
    kinds = {bool: "flag", str: "text"}
    return {
        "name": name,
        "label": _label(name),
        "hint": _HINTS.get(name),
        "kind": "choice" if name in _CHOICES else kinds.get(type(usual), "whole"),
        "usual": usual,
        "options": [{"value": each, "label": _OPTIONS.get(each, each)} for each in _CHOICES.get(name, ())],
    }


def catalogue() -> Keys:
    return {
        "rulings": [_ruling(name, usual) for name, usual in Rules().to_dict().items()],
        "changes": [
            {"value": name, "label": _CHANGES[name], "words": [_WORDS[w] for w in _WORDS if w in words]}
            for name, words in WORDS_KNOWN.items()
        ],
        "blank": {"changes": "attack", "to": "value"},
        "most": MOST_RULES,
    }


def without_rules(encounter: Keys | None) -> Encounter | None:
    """None if it cannot be played for some other reason, which is told elsewhere."""
    try:
        return encounter_of({k: v for k, v in encounter.items() if k != "rules"}) if encounter else None
    except InputError:
        return None


def recipes(encounter: Keys | None = None) -> list[Keys]:
    """Each is for the encounter's strongest villain, first hero and first task."""
    who: dict[str, str | None] = dict.fromkeys([BOSS, HERO])
    task = TASK
    if scene := without_rules(encounter):
        boss = max(scene.villains, key=lambda each: each.pl)
        who = {BOSS: stem(boss.name), HERO: stem(scene.heroes[0].name)}
        task = scene.tasks[0].name if scene.tasks else TASK

    def fitted(rule: Keys) -> Keys:
        own = {"to": rule["to"].replace(repr(TASK), repr(task)), "who": rule.get("who")}
        own["who"] = who.get(own["who"], own["who"])
        return {key: value for key, value in (rule | own).items() if value is not None}

    return [
        {"title": title, "about": about, "rules": [*map(fitted, rules)]}
        for title, (about, rules) in RECIPES.items()
    ]


def _problem(attempt: Callable[[], object]) -> str | None:
    """In words for beneath a field, which need not say which field it is."""
    try:
        attempt()
    except InputError as error:
        said = re.sub(r"^(the rule .*?['\"]: (who: )?|to, for \w+: |a damage_track )", "", str(error))
        said = re.sub(r"^(to, for \w+|\w+( on \w+)?) (?=must|may)", "this ", said)
        said = re.sub(
            r"\b(fumble_to|critical_from)\b(?![,.'])", lambda name: f"the {_label(name[0]).lower()}", said
        )
        said = re.sub(r"damage_track (bruises|condition)", r"\1", said)
        if "See the mark" in said and not said.startswith(("unknown fighter", "unknown task")):
            said = re.sub(r" Known: [\w, ]+\.", "", said)  # The words are listed beneath the formula.
        said = re.sub(r"^(\w+)(?= is not known here| needs brackets| takes )", r"“\1”", said)
        return said[0].upper() + said[1:]
    return None


def _ruling_problems(rulings: Keys) -> dict[str, str]:
    """Each is tried with those before it, since what a critical may be depends on the die."""
    sound, problems = Keys(), {}
    order = {name: place for place, name in enumerate(DEFAULTS)}
    if not _problem(partial(Rules, **rulings)):
        return {}
    for name in sorted(rulings, key=lambda name: order.get(name, len(order))):
        if name not in order:
            problems[name] = "There is no such house rule. Remove it."
        elif problem := _problem(partial(Rules, **sound, **{name: rulings[name]})):
            problems[name] = problem
        else:
            sound[name] = rulings[name]
    return problems


def _custom_problems(given: Any, scene: Encounter | None) -> dict[str, str]:
    """By the key at fault. Each is tried in a rule that is otherwise sound."""
    if not isinstance(given, dict):
        return {"rule": "This is not a rule. Remove it."}

    def attempt(keys: Keys) -> None:
        rule = CustomRule(**{"changes": "bruises", "to": "value"} | keys)
        if scene and keys.keys() & {"who", "to"}:
            scene.replace(rules=Rules(custom=[rule]))

    problems = {"changes": _problem(lambda: choice("number", given.get("changes", ""), WORDS_KNOWN))}
    for key in given.keys() - {"changes"}:
        changes = {"changes": given["changes"]} if key == "to" and not problems["changes"] else {}
        problems[key if key in CustomRule.__annotations__ else "rule"] = _problem(
            partial(attempt, changes | {key: given[key]})
        )
    if not str(given.get("to", "")).strip():
        problems["to"] = "Write a formula, such as value + 2."
    return {key: problem for key, problem in problems.items() if problem}


def checked(rules: Keys, encounter: Keys | None = None) -> Keys:
    """The problems by field, what holds where a ruling is left empty, and whom a rule can be for."""
    rulings = {name: value for name, value in rules.items() if name != "custom"}
    custom = rules.get("custom") or []
    custom = custom if isinstance(custom, list) else [custom]
    scene, problems = without_rules(encounter) if custom else None, _ruling_problems(rulings)
    dice = Rules(**{name: rulings[name] for name in rulings.keys() & {"die"} - problems.keys()})
    names = [each for name in scene.names for each in (stem(name), name)] if scene else []
    sides = [side for side in SIDE_NAMES if not scene or getattr(scene, side)]
    return {
        "rulings": problems,
        "custom": [
            _custom_problems(each, scene)
            if place < MOST_RULES
            else {"rule": f"There can be at most {MOST_RULES} rules of your own."}
            for place, each in enumerate(custom)
        ],
        "usual": {"critical_from": dice.lowest_critical, "fumble_to": dice.highest_fumble},
        "who": [{"value": side, "label": f"The {side}"} for side in sides]
        + [{"value": name, "label": name} for name in dict.fromkeys(names)],
    }
