"""Characters as they were read, each with the chance of its skills against the named DCs."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from mmstats.characters.character import Character
from mmstats.characters.names import base_skill
from mmstats.display import Block, Bullets, Displayed, Table, percent, sentence_case
from mmstats.results import plain
from mmstats.rolls.checks import check
from mmstats.rules.checks import NAMED_DCS
from mmstats.rules.options import Rules
from mmstats.rules.traits import ABILITIES, COMBAT_SKILLS, DEFENSES, SKILLS
from mmstats.sweeps.sweeping import sweep

_LINE = 150
_HELPING = ("Skill Mastery", "Second Chance")


class Skill(NamedTuple):
    """A skill's exact chance against each named DC. `unusable` gives the reason, if it has no bonus."""

    name: str
    bonus: int | None
    advantages: tuple[str, ...]
    unusable: str
    chances: dict[int, float]


class Sheet(NamedTuple):
    character: Character
    rules: Rules
    skills: list[Skill]


class Sheets(Displayed):
    """A sheet for each character, under the rules that go with it."""

    def __init__(self, characters: Iterable[tuple[Character, Rules]]) -> None:
        self._known: dict[object, dict[int, float]] = {}
        self.sheets = [
            Sheet(character, rules, [self._skill(character, name, rules) for name in _skills_of(character)])
            for character, rules in characters
        ]

    def _skill(self, character: Character, name: str, rules: Rules) -> Skill:
        bonus = character.bonus(name)
        advantages = tuple(each for each in _HELPING if character.advantage(each, name))
        # A roster asks the same few questions thousands of times. Only conditions tell skills apart.
        question = (
            bonus,
            advantages,
            rules,
            character.fatigue,
            character.conditions and (character.conditions, name),
        )
        if question not in self._known:
            found = sweep(check, character, trait=name, dc=list(NAMED_DCS), rules=rules, trials=0)
            self._known[question] = dict(zip(NAMED_DCS, found._frame["exact"].tolist(), strict=True))
        ability = SKILLS[base_skill(name)]
        reason = f"{ability.title()} is absent" if getattr(character, ability) == "absent" else "untrained"
        return Skill(name, bonus, advantages, reason if bonus is None else "", self._known[question])

    @property
    def notes(self) -> list[str]:
        """What a table of skills alone would not say."""
        return [
            f"{sheet.character.name}: {note}"
            for sheet in self.sheets
            for note in (
                *(f"{each} is not modelled." for each in sheet.character.all_not_modelled),
                *sheet.character.notes,
            )
        ]

    def rows(self) -> list[list[Any]]:
        """A header, then a row for each skill of each character."""
        header = ["character", "skill", "bonus", "advantages", "unusable", *(f"dc_{dc}" for dc in NAMED_DCS)]
        return [header] + [
            [sheet.character.name, name, bonus, "; ".join(advantages), unusable, *chances.values()]
            for sheet in self.sheets
            for name, bonus, advantages, unusable, chances in sheet.skills
        ]

    def to_dict(self) -> dict[str, Any]:
        return {"characters": [plain(_data(sheet)) for sheet in self.sheets]}

    def _blocks(self) -> list[Block]:
        named = ", ".join(f"{dc} {name}" for dc, name in NAMED_DCS.items())
        closing = (
            f"Chances are exact. The DCs: {named}. Skill Mastery takes 10 where that succeeds, else rolls."
        )
        return [*(block for sheet in self.sheets for block in _sheet_blocks(sheet)), closing]


def _skills_of(character: Character) -> list[str]:
    """Every skill that is rolled against a DC, with the subjects that this character has."""
    own = {name for name in (*character.skills, *character.enhanced) if base_skill(name) in SKILLS}
    every = own | (SKILLS.keys() - {"Expertise"} if any(map(_is_expertise, own)) else SKILLS.keys())
    return sorted(name for name in every if base_skill(name) not in COMBAT_SKILLS)


def _is_expertise(name: str) -> bool:
    return base_skill(name) == "Expertise"


def _read_from(character: Character) -> Iterator[tuple[str, str]]:
    """Each value beside the words that it came from. The abilities, like the defenses, share a line."""
    sources = dict(character.sources)
    for group in (ABILITIES, DEFENSES):
        words = {name: sources.pop(name) for name in group if name in sources}
        # An export works each out from several fields, which is too long to share a line.
        for names in [list(words)] if len("".join(words.values())) < _LINE else [[name] for name in words]:
            if names:
                yield (
                    ", ".join(_value(character, name) for name in names),
                    ", ".join(map(words.__getitem__, names)),
                )
    attacks = {f"attack {attack.name}": str(attack._blocks()[0]) for attack in character.attacks}
    for name, words_of_it in sources.items():
        if name in attacks or (name in Character._fields and name in character._given):
            yield attacks.get(name) or _value(character, name), words_of_it


def _value(character: Character, name: str) -> str:
    value = getattr(character, name)
    if name in ABILITIES and value != "absent":
        value = character.rank_of(name)
    elif name == "skills":
        value = [f"{skill} {bonus:+}" for skill in value if (bonus := character.bonus(skill)) is not None]
    elif name == "summons":
        value = [each._words() for each in value]
    elif isinstance(value, dict):
        value = [f"{key} {item}" if isinstance(item, int) else key for key, item in value.items()]
    listed = isinstance(value, tuple | list)
    return sentence_case(name) + ("" if value is True else f": {', '.join(value)}" if listed else f" {value}")


def _sheet_blocks(sheet: Sheet) -> Iterator[Block]:
    yield from sheet.character._blocks()
    if read := [f"{value} <- {words}" for value, words in _read_from(sheet.character)]:
        yield "Read from the sheet:"
        yield Bullets(read)
    rows = [
        [
            skill.name + (f" ({', '.join(skill.advantages)})" if skill.advantages else ""),
            f"{skill.bonus:+}",
            *(percent(chance, 0 if sheet.rules.die == "d20" else 1) for chance in skill.chances.values()),
        ]
        for skill in sheet.skills
        if not skill.unusable
    ]
    yield Table(["skill", "bonus", *(f"DC {dc}" for dc in NAMED_DCS)], rows)
    for reason in dict.fromkeys(skill.unusable for skill in sheet.skills if skill.unusable):
        names = ", ".join(skill.name for skill in sheet.skills if skill.unusable == reason)
        yield f"Cannot be used {reason if reason == 'untrained' else f'since {reason}'}: {names}."
    if sheet.rules.changes():
        yield f"House rules: {sheet.rules}."


def _data(sheet: Sheet) -> dict[str, Any]:
    character = sheet.character
    return {
        **{name: getattr(character, name) for name in ("name", "pl", "minion", "initiative", *DEFENSES)},
        "abilities": {
            name: "absent" if getattr(character, name) == "absent" else character.rank_of(name)
            for name in ABILITIES
        },
        "attacks": [
            attack.to_dict() | {name: getattr(attack, name) for name in ("name", "effect", "bonus", "rank")}
            for attack in character.attacks
        ],
        "skills": [skill._asdict() for skill in sheet.skills],
        "costs": (costs := character.costs)._asdict() | {"total": costs.total},
        **{name: getattr(character, name) for name in ("implied_pl", "breaches", "notes")},
        "not_modelled": character.all_not_modelled,
        "sources": character.sources,
        "given": character,
        "rules": sheet.rules,
    }
