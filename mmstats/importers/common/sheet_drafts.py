"""What a reader found on a sheet, before it is made into a character."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from mmstats.characters import names
from mmstats.characters.names import Advantage
from mmstats.errors import InputError
from mmstats.importers.common.advantages import read_advantages
from mmstats.importers.common.phrases import likeness
from mmstats.importers.common.powers import Power
from mmstats.rules.traits import COMBAT_SKILLS, SKILLS


@dataclass
class Line:
    """One entry of a sheet's attack list.

    `text` is all but its name and bonus. `known` holds fields of `Attack` that the format states outright,
    and with `rank_from_dc` the DC is right where the printed rank differs. `source` is the entry as the sheet
    has it, to show beside the attack.
    """

    name: str
    bonus: int | None
    text: str
    known: dict[str, Any] = field(default_factory=dict)
    rank_from_dc: bool = False
    source: str = ""


@dataclass
class Form:
    """What was switched off when the sheet was exported, and so is in none of its totals."""

    powers: list[Power] = field(default_factory=list)
    changes: list[tuple[str, int]] = field(default_factory=list)
    advantages: list[Advantage] = field(default_factory=list)


@dataclass
class Draft:
    """Abilities and `totals` are as printed, with all powers on. A reader may add its own `notes`.

    Attributes:
        abilities: Ranks or "absent"; they are used only if all eight are there.
        totals: Initiative and the five defenses: a number, "immune" or "absent".
        skills: For each skill as printed, its ranks and its total bonus, either of which may be None.
        traits: Further fields of `Character` that the format states outright.
        stated: Fields of `Character` from the sentences of `circumstances`. They win over all else.
        brought: It is in the file only as another's creature.
        sources: For a field of `Character`, the sheet's words or the export's fields that it came from.
        unread: Words or fields that may bear on a fight and were not understood, each with its place.
        disagreements: Figures that the sheet gives twice, and differently.
    """

    name: str = ""
    pl: int | None = None
    minion: bool = False
    abilities: dict[str, int | str] = field(default_factory=dict)
    totals: dict[str, int | str] = field(default_factory=dict)
    skills: dict[str, tuple[int | None, int | None]] = field(default_factory=dict)
    advantages: list[str] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    powers: list[Power] = field(default_factory=list)
    forms: dict[str, Form] = field(default_factory=dict)
    traits: dict[str, Any] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    not_modelled: list[str] = field(default_factory=list)
    sources: dict[str, str] = field(default_factory=dict)
    unread: list[str] = field(default_factory=list)
    disagreements: list[str] = field(default_factory=list)
    stated: dict[str, Any] = field(default_factory=dict)
    has_abilities: bool = True
    brought: bool = False
    keen_used: set[Advantage] = field(default_factory=set)

    @cached_property
    def parsed_advantages(self) -> list[Advantage]:
        return read_advantages(self.advantages)

    def form(self, name: str) -> Form:
        return self.forms.setdefault(name, Form())

    def advantage(self, name: str) -> int:
        return sum(each.rank for each in self.parsed_advantages if each.name == name)

    def names_attack(self, label: str, attack: str) -> bool:
        """A label names an attack that shares its words, unless it is exactly another attack's name."""
        taken = any(likeness(label, line.name) == 1 for line in self.lines)
        return likeness(label, attack) >= (1 if taken else 0.5)

    def keen_on(self, attack: str) -> list[Advantage]:
        """The ranks of Improved Critical that name this attack."""
        found = [
            each
            for each in self.parsed_advantages
            if each.name == "Improved Critical" and self.names_attack(each.subject.partition(":")[0], attack)
        ]
        self.keen_used.update(found)
        return found

    @property
    def strength(self) -> int | None:
        return rank if isinstance(rank := self.abilities.get("strength"), int) else None

    @cached_property
    def skill_ranks(self) -> dict[str, int]:
        """The ranks that give each skill its printed bonus, whatever else went into that."""
        found = {}
        for written, (ranks, total) in self.skills.items():
            try:
                skill = names.skill("skill", written)
            except InputError:
                continue  # No fight or check of ours rolls it.
            ability = self.abilities.get(SKILLS[names.base_skill(skill)], 0)
            found[skill] = (
                (ranks or 0) if total is None else total - (ability if isinstance(ability, int) else 0)
            )
        return found

    @property
    def combat_skills(self) -> dict[str, int]:
        return {skill: ranks for skill, ranks in self.skill_ranks.items() if skill.startswith(COMBAT_SKILLS)}
