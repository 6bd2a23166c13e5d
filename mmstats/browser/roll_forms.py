"""The fields of each question about one roll, from the arguments that the package declares."""

import contextlib
import re
from typing import Any

from mmstats.browser.characters import members_of
from mmstats.browser.encounters import Keys
from mmstats.browser.rules import without_rules
from mmstats.characters.attack_traits import only_in_a_fight
from mmstats.characters.character import Character
from mmstats.characters.lineups import distinct_names
from mmstats.display import sentence_case, spoken
from mmstats.errors import InputError
from mmstats.formulas import SIDE_NAMES
from mmstats.rolls.arguments import ARGUMENTS, Argument, Unsaid
from mmstats.rolls.attacks import AttackQuestion
from mmstats.rolls.checks import CheckQuestion
from mmstats.rolls.contests import OpposedQuestion
from mmstats.rolls.questions import Question
from mmstats.rolls.repeated_attacks import DropQuestion
from mmstats.rules.checks import NAMED_DCS
from mmstats.rules.traits import ABILITIES, DEFENSES, SKILLS

QUESTIONS: dict[str, type[Question]] = {
    "check": CheckQuestion,
    "opposed": OpposedQuestion,
    "attack": AttackQuestion,
    "table": CheckQuestion,
}
_DCS = sorted(NAMED_DCS)
RANGES = {
    "bonus_from": ("Lowest bonus", 0),
    "bonus_to": ("Highest bonus", 20),
    "bonus_step": ("Bonus step", 1),
    "dc_from": ("Lowest DC", _DCS[1]),
    "dc_to": ("Highest DC", _DCS[-1]),
    "dc_step": ("DC step", _DCS[1] - _DCS[0]),
}
_IN_VIEW = {
    "check": [["character", "trait", "bonus", "dc", "hero_point"]],
    "opposed": [["character", "trait", "bonus"], ["rival", "against_trait", "against"], ["hero_point"]],
    "attack": [["character", "using", "bonus", "rank"], ["target", "defense", "resistance"]],
    "table": [[*RANGES, "hero_point"]],
}
_STARTS = {"bonus": 10, "dc": 20, "against": 8, "rank": 10, "defense": 10, "resistance": 10}
"""An example, so that the page opens on an answer."""
_LABELS = {
    "character": "Who rolls",
    "rival": "Rival",
    "trait": "Skill or trait",
    "against_trait": "Rival's skill or trait",
    "against": "Rival's bonus",
    "using": "Attack",
    "beginners_luck": "Beginner's Luck",
    "modifier": "Circumstances",
    "aim": "Degree aimed for",
    "target_aim": "Rerolls below degree",
    "critical": "Use of a critical",
    "critical_resistance": "Critical's resistance",
    "critical_effect": "Critical's effect",
    "critical_rank": "Critical's rank",
} | {name: label for name, (label, _) in RANGES.items()}
_ATTACK_LABELS = {
    "character": "Attacker",
    "bonus": "Attack bonus",
    "rank": "Effect's rank",
    "defense": "Parry or Dodge",
    "resistance": "Toughness or other",
}
_ROLES = ("character", "target", "rival")
_SUPPLIED = {
    "character": (
        *("bonus", "rank", "range", "area", "effect", "improved_critical", "multiattack", "cumulative"),
        *("limited_degree", "penetrating", "attacker_minion"),
    ),
    "target": ("defense", "resistance", "impervious", "minion", "evasion"),
    "rival": ("against",),
}
_NEEDING = {
    "character": ("trait", "using", "nullified", "beginners_luck"),
    "target": ("target_nullified",),
    "rival": ("against_trait",),
}
_ONLY_WITH: dict[str, tuple[str, tuple[object, ...]]] = {
    **dict.fromkeys(("critical_effect", "critical_resistance"), ("critical", ("added", "alternate"))),
    **dict.fromkeys(("limited_degree", "cumulative"), ("effect", ("affliction",))),
    "critical_rank": ("critical", ("alternate",)),
    "target_aim": ("target_hero_point", (True,)),
}
"""Fields that show only while another has one of these values."""
_NAMED_FLAGS = (
    "routine",
    "extra_effort",
    "ultimate_effort",
    "second_chance",
    "beginners_luck",
    "multiattack",
    "cumulative",
    "routine_opposition",
)
"""Their descriptions lack the name that a player looks for."""
_IDENTIFIER = re.compile(rf"\b({'|'.join(name for name in ARGUMENTS if spoken(name) != name)})\b")


def in_plain_words(said: str) -> str:
    """The package's message without its names for arguments."""
    said = _IDENTIFIER.sub(lambda name: spoken(name[0]), said)
    said = said.replace("ask with using", "choose it as the attack")
    said = said.replace('critical="added" or "alternate"', "an added or alternate effect")
    return said[:1].upper() + said[1:]


def fighters_of(encounter: Keys | None) -> dict[str, Character]:
    """By name. Of an encounter that cannot be played, those that can be read."""
    if whole := without_rules(encounter):
        return dict(zip(whole.names, whole.fighters, strict=True))
    found: list[Character] = []
    for entry in (each for side in SIDE_NAMES for each in (encounter or {}).get(side, ())):
        with contextlib.suppress(InputError):
            found += members_of(entry)
    return dict(zip(distinct_names([each.name for each in found]), found, strict=True))


def _options(values: Any) -> list[Keys]:
    return [{"value": each, "label": each[:1].upper() + each[1:]} for each in dict.fromkeys(values)]


class Form:
    """`given` has what was typed, with None for a field that was emptied."""

    def __init__(self, question: str, given: Keys, encounter: Keys | None) -> None:
        self.question, self.given = question, given
        self.defaults = QUESTIONS[question].defaults()
        if question == "attack":
            self.defaults = self.defaults | DropQuestion.defaults()
        self.fighters = {} if question == "table" else fighters_of(encounter)
        self.cast = {role: self.fighters[given[role]] for role in _ROLES if given.get(role) in self.fighters}
        in_view = [name for group in _IN_VIEW[question] for name in group]
        hidden = {*["bonus", "dc"] * (question == "table"), *_ROLES * (not self.fighters)}
        hidden |= {name for name, (other, values) in _ONLY_WITH.items() if given.get(other) not in values}
        for role in _ROLES:
            hidden |= {*(_SUPPLIED if role in self.cast else _NEEDING)[role]}
        self.fields = {
            name: self._field(name, name in in_view)
            for name in [*in_view, *self.defaults]
            if name not in hidden
        }

    def label(self, name: str) -> str:
        labels = _LABELS | (_ATTACK_LABELS if self.question == "attack" else {})
        return labels.get(name, sentence_case(name))

    def _field(self, name: str, in_view: bool) -> Keys:
        field: Keys = {"name": name, "label": self.label(name), "kind": "choice"}
        if name in _ROLES:
            options = [{"value": each, "label": each} for each in self.fighters]
            return field | {"kind": "fighter", "options": options, "placeholder": "Just numbers"}
        if name == "using":
            attacks = sorted(self.cast["character"].attacks, key=lambda each: bool(only_in_a_fight(each)))
            names = [part.name for attack in attacks for part in (attack, *attack.linked)]
            return field | {"options": _options(names), "start": next(iter(names), None)}
        if name in ("trait", "against_trait"):
            own = self.cast["character" if name == "trait" else "rival"].skills
            traits = [*sorted({*SKILLS, *own}), *ABILITIES, *DEFENSES]
            return field | {"options": _options(traits), "start": "Perception"}
        if name in RANGES:
            return field | {"kind": "whole", "start": RANGES[name][1]}
        if ARGUMENTS[name].kind == "flag":
            said = ARGUMENTS[name].help.removesuffix(".")
            named = f"{field['label']}: {said[0].lower()}{said[1:]}"
            return field | {"kind": "flag", "label": named if name in _NAMED_FLAGS else said}
        evident = in_view or ARGUMENTS[name].help.endswith(f"'s {name}.")
        return field | self._declared(ARGUMENTS[name], self.defaults[name], evident, _STARTS.get(name))

    @staticmethod
    def _declared(argument: Argument, default: Any, evident: bool, start: int | None) -> Keys:
        hint = {"hint": None if evident else argument.help}
        if argument.kind == "choice":
            usual = {"placeholder": "Not given"} if default is None else {"start": default}
            return hint | usual | {"options": _options(argument.options)}
        usual = {"placeholder": str(default)} if type(default) is int else {}
        return hint | usual | {"kind": "whole", "start": start, "min": argument.low, "max": argument.high}

    def value(self, name: str) -> Any:
        """A choice that is no longer on offer, such as another fighter's attack, gives way to the first."""
        field = self.fields[name]
        value = self.given.get(name, field.get("start"))
        if "options" in field and value not in [each["value"] for each in field["options"]]:
            return field.get("start")
        return None if value is False else value

    @property
    def arguments(self) -> Keys:
        """Those that differ from their defaults."""
        found = {name: self.cast.get(name) or self.value(name) for name in self.fields}
        if rival := found.pop("rival", None):
            found["against"] = rival
        return {
            name: value
            for name, value in found.items()
            if value is not None and (isinstance(usual := self.defaults.get(name), Unsaid) or value != usual)
        }

    def layout(self) -> Keys:
        """The groups of fields in view, and those behind each fold."""
        groups = [[name for name in group if name in self.fields] for group in _IN_VIEW[self.question]]
        rest = [name for name in self.fields if not any(name in group for group in groups)]
        folds = {"More options": rest}
        if self.question == "attack":
            declared = list(AttackQuestion.defaults())
            targets = declared[declared.index("bruises") : declared.index("nullified")]
            folds = {
                "More about the attack": [name for name in rest if name not in targets],
                "More about the target": [name for name in rest if name in targets],
            }
        chosen = self.arguments
        return {
            "groups": [[self.fields[name] for name in group] for group in groups],
            "folds": [
                {
                    "title": title,
                    "gist": ", ".join(self.label(name) for name in names if name in chosen),
                    "fields": [self.fields[name] for name in names],
                }
                for title, names in folds.items()
            ],
        }
