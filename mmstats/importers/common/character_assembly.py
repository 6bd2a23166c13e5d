"""What a reader found on a sheet, and the character that it makes."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from mmstats.characters import limits, names
from mmstats.characters.character import Character
from mmstats.characters.names import Advantage
from mmstats.errors import InputError
from mmstats.formats.contents import short
from mmstats.importers.common.advantages import read_advantages
from mmstats.importers.common.attack_assembly import MOST_ATTACKS, Armament, Line
from mmstats.importers.common.effects import ALIASES
from mmstats.importers.common.phrases import likeness, words_of
from mmstats.importers.common.powers import Power
from mmstats.importers.common.protections import PERMANENT, limit_of, traits_of
from mmstats.rules.traits import ABILITIES, COMBAT_SKILLS, DEFENSES, LOWEST_ABILITY, SKILLS

_IN_THE_TOTALS = ("protection", "sustained_protection", "armor", "enhanced")
"""A sheet's totals hold these whatever their limits, so they cannot be switched off afterwards."""
_MOST_LISTED = 150
_NEEDS = {"fortitude": ("stamina",), "will": ("intellect", "awareness", "presence")}


@dataclass
class Draft:
    """Abilities and `totals` are as printed, with all powers on. A reader may add its own `notes`.

    Attributes:
        abilities: Ranks or "absent"; they are used only if all eight are there.
        totals: Initiative and the five defenses: a number, "immune" or "absent".
        skills: For each skill as printed, its ranks and its total bonus, either of which may be None.
        traits: Further fields of `Character` that the format states outright.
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
    traits: dict[str, Any] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    not_modelled: list[str] = field(default_factory=list)
    _keen_used: set[Advantage] = field(default_factory=set)

    @cached_property
    def _advantages(self) -> list[Advantage]:
        return read_advantages(self.advantages)

    def advantage(self, name: str) -> int:
        return sum(each.rank for each in self._advantages if each.name == name)

    def names_attack(self, label: str, attack: str) -> bool:
        """A label names an attack that shares its words, unless it is exactly another attack's name."""
        taken = any(likeness(label, line.name) == 1 for line in self.lines)
        return likeness(label, attack) >= (1 if taken else 0.5)

    def keen_on(self, attack: str) -> list[Advantage]:
        """The ranks of Improved Critical that name this attack."""
        found = [
            each
            for each in self._advantages
            if each.name == "Improved Critical" and self.names_attack(each.subject.partition(":")[0], attack)
        ]
        self._keen_used.update(found)
        return found

    @property
    def strength(self) -> int | None:
        return rank if isinstance(rank := self.abilities.get("strength"), int) else None

    @cached_property
    def _ranks(self) -> dict[str, int]:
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
        return {skill: ranks for skill, ranks in self._ranks.items() if skill.startswith(COMBAT_SKILLS)}

    def character(self) -> Character:
        if len(self.lines) > 2 * MOST_ATTACKS or len(self.powers) > 10 * MOST_ATTACKS:
            raise InputError(
                f"it lists {len(self.lines):,} attacks and {len(self.powers):,} powers, "
                "too many for one character."
            )
        if missing := [name.title() for name in DEFENSES if name not in self.totals]:
            raise InputError(f"it gives no {', '.join(missing)}.")
        self._check_abilities()
        armament = Armament(self)
        self._refuse_fused_numbers(armament.attacks)
        fields = self._powers(armament)
        fields["conditional"] |= {when: {"attacks": [attack]} for when, attack in armament.limited.items()}
        self._split_enhanced(fields)
        for present, words in (
            (self.pl is not None, "No PL is given, so the one that the numbers imply is used."),
            ("initiative" in self.totals, "No initiative is given, so it is worked out from Agility."),
        ):
            self.notes += [words] * (not present)
        unarmed = not armament.attacks and self.strength is not None
        if not armament.attacks:
            self.notes.append("No attack was found" + (", so it fights unarmed." if unarmed else "."))
        self.not_modelled += [each["name"] for each in armament.attacks[MOST_ATTACKS:]]
        # Improved Critical is on its attacks now; any that is left names none of them.
        advantages = [str(each) for each in self._advantages if each not in self._keen_used]
        fields |= self.totals | {"name": self.name or None, "pl": self.pl, "minion": self.minion or None}
        fields |= {
            "attacks": None if unarmed else armament.attacks[:MOST_ATTACKS],
            "advantages": advantages[:_MOST_LISTED],
        }
        fields["skills"] = {
            skill: ranks for skill, ranks in self._ranks.items() if ranks and skill not in self.combat_skills
        }
        given = {name: value for name, value in fields.items() if value not in ({}, []) or name == "attacks"}
        character = Character(**given)
        if breaches := list(limits.rank_breaches(character)):
            self.notes.append(f"Over its PL, so check the sheet: {'; '.join(breaches)}.")
        return character.replace(notes=_listed(self.notes), not_modelled=_listed(self.not_modelled))

    def _check_abilities(self) -> None:
        if self.abilities.keys() != set(ABILITIES):
            self.abilities = {}
            self.notes.append(
                "The abilities could not be read, so grabs and untrained skills count them as 0."
            )
        for defense, abilities in _NEEDS.items():
            for ability in abilities:
                if self.abilities.get(ability) == "absent" and isinstance(self.totals[defense], int):
                    self.abilities[ability] = 0
                    self.notes.append(
                        f"{ability.title()} is absent but {defense.title()} has a rank, so it counts as 0."
                    )
        if self.abilities.get("agility") == "absent" and self.totals["dodge"] not in (0, "absent"):
            self.abilities["agility"] = 0
        self.abilities = {
            name: max(rank, LOWEST_ABILITY) if isinstance(rank, int) else rank
            for name, rank in self.abilities.items()
        }

    def _refuse_fused_numbers(self, attacks: list[dict[str, Any]]) -> None:
        numbers = {name.title(): total for name, total in self.totals.items() if name in DEFENSES}
        numbers |= {f"{each['name']}'s {key}": each[key] for each in attacks for key in ("bonus", "rank")}
        for name, number in numbers.items():
            if isinstance(number, int) and abs(number) > 2 * (20 if self.pl is None else self.pl) + 20:
                raise InputError(
                    f"{name} reads as {number}, far beyond its PL. "
                    "A footnote mark or the next cell may have run into the number. Correct it in the file."
                )

    def _powers(self, armament: Armament) -> dict[str, Any]:
        fields: dict[str, Any] = {"conditional": {}}
        armed = {power.array for power in self.powers if power.array and power.name in ALIASES}
        for power in self.powers:
            if power.name in ALIASES and power.text:
                if power.linked and not any(power in each.partners for each in armament.powers):
                    self.not_modelled.append(str(power))
                continue
            traits, unread = traits_of(power, self.totals) if power.text else (None, [])
            self.not_modelled += unread
            if traits is None:
                self.not_modelled.append(str(power))
                continue
            counted = {name: traits.pop(name) for name in _IN_THE_TOTALS if name in traits}
            shared, limit = power.array in armed, limit_of(power) or self._drawback(power, armament)
            if (
                shared
                and (counted or any(traits.values()))
                and power.name not in ("flight", "healing", "senses")
            ):
                self.notes.append(f"{power} shares an array with an attack, so both cannot be up at once.")
                limit = limit or ("" if counted else "in an array with an attack")
            if counted and limit:
                self.notes.append(f"{power} is {limit}; the printed totals are used as they stand.")
            _merge(fields, counted if not limit or "enhanced" not in counted else {})
            if any(traits.values()):
                _merge(
                    fields["conditional"].setdefault(f"{power}, {limit}"[:200], {}) if limit else fields,
                    traits,
                )
        for name, value in self.traits.items():
            fields[name] = max(value, fields.get(name, 0)) if isinstance(value, int) else value
        return fields

    def _drawback(self, power: Power, armament: Armament) -> str:
        """Being insubstantial is left off where that would leave the character with no attack."""
        if power.name != "insubstantial" or (power.rank or 1) < 2 or PERMANENT.search(power.text):
            return ""
        works = (
            each.get("affects_corporeal")
            or (
                (power.rank or 1) < 4
                and "added_to_strength" not in each
                and words_of(each["name"]) != {"unarmed"}
            )
            for each in armament.attacks
        )
        return "" if any(works) else "which stops its own attacks"

    def _split_enhanced(self, fields: dict[str, Any]) -> None:
        """`Character` keeps natural ranks apart from those that powers add."""
        enhanced = fields.get("enhanced", {})
        for name in ABILITIES:
            total = self.abilities.get(name)
            if not isinstance(total, int) or total - enhanced.get(name, 0) < LOWEST_ABILITY:
                enhanced.pop(name, None)
            if total is not None:
                fields[name] = total - enhanced.get(name, 0) if isinstance(total, int) else total
        if isinstance(toughness := self.totals["toughness"], int) and "sustained_protection" in fields:
            stamina = self.abilities.get("stamina")
            room = toughness - self.advantage("Defensive Roll") - (stamina if isinstance(stamina, int) else 0)
            fields["sustained_protection"] = max(min(fields["sustained_protection"], room), 0)


def _merge(fields: dict[str, Any], traits: dict[str, Any]) -> None:
    """Toughness and Impervious from several powers add up. Of other ranks the best counts."""
    for name, value in traits.items():
        had = fields.get(name)
        if isinstance(value, list):
            fields[name] = list(dict.fromkeys([*(had or []), *value]))
        elif isinstance(value, dict):
            fields[name] = {
                key: (had or {}).get(key, 0) + value.get(key, 0) for key in {**(had or {}), **value}
            }
        elif had is not None and not isinstance(value, bool | str):
            fields[name] = (
                had + value if name.startswith(("impervious", *_IN_THE_TOTALS)) else max(had, value)
            )
        else:
            fields[name] = value


def _listed(lines: list[str]) -> list[str] | None:
    kept = [short(line) for line in dict.fromkeys(lines) if line.strip()]
    return [
        *kept[:_MOST_LISTED],
        *[f"and {len(kept) - _MOST_LISTED} more"] * (len(kept) > _MOST_LISTED),
    ] or None
