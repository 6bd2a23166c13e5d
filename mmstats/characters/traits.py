"""A character's traits: what was given, and the totals that follow from it."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import Any, Literal

from mmstats.characters import names
from mmstats.characters.attack_traits import concerns
from mmstats.characters.attacks import Attack
from mmstats.characters.kinds import kind_of, takes
from mmstats.characters.registry import RANKED_POWERS
from mmstats.characters.summons import MOST_KINDS, Summon
from mmstats.characters.tactics import Tactics
from mmstats.characters.values import (
    FARTHEST,
    FrozenDict,
    Value,
    field,
    list_of,
    number,
    one_of,
    position,
    ranks,
    switch,
    table_of,
    text,
)
from mmstats.errors import LIMIT, InputError, fold, quoted, unknown, whole
from mmstats.formulas import checked_formula
from mmstats.rules import traits
from mmstats.rules.attacks import MAX_IMPROVED_CRITICAL, OBSTRUCTION
from mmstats.rules.conditions import EXHAUSTED
from mmstats.rules.effects import ROUND_LIMIT
from mmstats.rules.traits import ABILITIES, DEFENSES, LOWEST_ABILITY, SKILLS

Ability = int | Literal["absent"] | None
Defense = int | Literal["immune", "absent"]
MAX_PL = 100
_POWERS = (
    *RANKED_POWERS,
    *("enhanced", "protection_against", "immunities", "half_immunities", "aloft", "reach", "concealment"),
    *("accurate_sense", "reflect", "obscures", "arrayed"),
)
"""What `nullified` switches off."""
ARRAYED = ("protection", "sustained_protection", "regeneration", "healing", "flight", "deflect", "create")
"""The powers that can share an array with attacks."""
FATIGUE = ("fatigued", "exhausted")
_UNCONDITIONAL = ("name", "conditional", "switched_on")
TOTALS = ("initiative", *DEFENSES)
NEEDED_ABILITIES = {"fortitude": ("stamina",), "will": ("intellect", "awareness", "presence")}
"""A character that lacks one of these has no such defense."""


def _ability() -> Any:
    return field(number(LOWEST_ABILITY - 1, LIMIT, "absent"))


@takes("number", low=0, high=EXHAUSTED, words=FATIGUE)
def _fatigue(name: str, value: Any) -> int:
    level = number(0, EXHAUSTED, *FATIGUE)(name, int(value) if value is True or value is False else value)
    return FATIGUE.index(level) + 1 if isinstance(level, str) else int(level)


@takes("formula")
def _arrival(name: str, value: Any) -> int | str:
    if isinstance(value, str) and not re.fullmatch(r"\s*-?[0-9]{1,9}\s*", value):
        return checked_formula(name, value)
    return whole(f"{name}, as a round,", int(value) if isinstance(value, str) else value, 1, ROUND_LIMIT)


@takes("value", of="Changes", without=_UNCONDITIONAL)
def _changes(name: str, value: Any) -> FrozenDict:
    if not isinstance(value, Mapping) or value.keys() & _UNCONDITIONAL:
        raise InputError(f"{name} must be a table of the traits that change, not {quoted(value)}.")
    return FrozenDict(Traits._checked(value, "Character"))


_UNARMED = Attack(added_to_strength=0)


class Traits(Value):
    """The fields of `Character`, which documents them. Costs and limits are worked out from these."""

    name: str = field(text)
    pl: int = field(number(0, MAX_PL))
    minion: bool = switch()
    strength: Ability = _ability()
    stamina: Ability = _ability()
    agility: Ability = _ability()
    dexterity: Ability = _ability()
    fighting: Ability = _ability()
    intellect: Ability = _ability()
    awareness: Ability = _ability()
    presence: Ability = _ability()
    initiative: int = field(number())
    dodge: Defense = field(number(-LIMIT, LIMIT, "absent"))
    parry: Defense = field(number(-LIMIT, LIMIT, "absent"))
    fortitude: Defense = field(number(-LIMIT, LIMIT, "immune", "absent"))
    toughness: Defense = field(number(-LIMIT, LIMIT, "immune", "absent"))
    will: Defense = field(number(-LIMIT, LIMIT, "immune", "absent"))
    bought: Mapping[str, int] = field(table_of(names.defense, number()), FrozenDict())
    enhanced: Mapping[str, int] = field(table_of(names.trait, number(0)), FrozenDict())
    skills: Mapping[str, int] = field(table_of(names.skill, number()), FrozenDict())
    advantages: tuple[str, ...] = field(list_of(names.advantage), ())
    protection: int = ranks()
    sustained_protection: int = ranks()
    armor: int = ranks()
    protection_against: Mapping[str, int] = field(table_of(names.descriptor, number()), FrozenDict())
    impervious: int = ranks()
    impervious_fortitude: int = ranks()
    impervious_will: int = ranks()
    immunities: tuple[str, ...] = field(list_of(names.descriptor), ())
    half_immunities: tuple[str, ...] = field(list_of(names.descriptor), ())
    regeneration: int = ranks()
    healing: int = ranks()
    flight: int = ranks()
    aloft: bool = switch()
    speed: int = field(number(-5, LIMIT), 0)
    leaping: int = ranks()
    teleport: int = ranks()
    reach: int = ranks(FARTHEST)
    insubstantial: int = ranks(4)
    weaknesses: tuple[str, ...] = field(list_of(names.descriptor), ())
    deflect: int = ranks()
    reflect: bool = switch()
    create: int = ranks()
    luck_control: int = ranks(4)
    extra_limbs: int = ranks()
    obscures: str = field(one_of(OBSTRUCTION), "none")
    in_favored_environment: bool = switch()
    arrayed: Mapping[str, str] = field(table_of(one_of(ARRAYED), text), FrozenDict())
    summons: tuple[Summon, ...] = field(list_of(Summon._from, MOST_KINDS), ())
    concealment: str = field(one_of(OBSTRUCTION), "none")
    cover: str = field(one_of(OBSTRUCTION), "none")
    accurate_sense: bool = switch()
    hero_points: int | None = field(number(0, 100))
    surprised: bool = switch()
    bruises: int = ranks()
    staggered: bool = switch()
    fatigue: int = field(_fatigue, 0)
    arrives: int | str | None = field(_arrival)
    flees: str | None = field(checked_formula)
    at: tuple[int, int] | None = field(position)
    nullified: bool = switch()
    tactics: Tactics | None = field(Tactics._from)
    conditional: Mapping[str, Mapping[str, Any]] = field(table_of(text, _changes), FrozenDict())
    switched_on: tuple[str, ...] = field(list_of(text), ())
    not_modelled: tuple[str, ...] = field(list_of(text), ())
    notes: tuple[str, ...] = field(list_of(text), ())
    attacks: tuple[Attack, ...] = field(list_of(Attack._from, 50))

    def _derive(self) -> None:
        self._refuse_contradictions()
        if self.nullified and self.pl is None:
            self._set(pl=self.replace(nullified=False).pl)
        # A total that was given moves by what switching traits on or powers off does to its parts.
        parts = {name: self._built(name) for name in TOTALS}
        usual = (Attack(added_to_strength=0) if self.is_built else Attack(name="Attack"),)
        aimed = [
            (each, self._attack_parts(each)) for each in (usual if self.attacks is None else self.attacks)
        ]
        for circumstance in dict.fromkeys(self.switched_on):
            changes = self.conditional[circumstance]
            self._switch_on(changes)
            parts |= {name: self._built(name) for name in TOTALS if name in changes}
            aimed += [(each, self._attack_parts(each)) for each in changes.get("attacks", ())]
        if self.nullified:
            slowness = {"speed": min(self.speed, 0)}  # That is no power.
            self._set(**{name: self._fields[name].default for name in _POWERS} | slowness)
            self._set(summons=tuple(each for each in self.summons if each.present))
            self._set(**{name: None for name in DEFENSES if getattr(self, name) == "immune"})
        self._set(**{name: self._total(name, getattr(self, name), parts[name]) for name in TOTALS})
        armed = [self._armed(attack, before) for attack, before in aimed]
        if self.nullified:
            armed = [attack for attack in armed if not attack.power]
            if not any(attack.added_to_strength == 0 for attack in armed):
                armed.append(self._unarmed())
        self._set(attacks=tuple(armed))

    def _refuse_contradictions(self) -> None:
        for circumstance in self.switched_on:
            if circumstance not in self.conditional:
                raise unknown("name in switched_on", circumstance, self.conditional)
        if any("toughness" in each.get("bought", ()) for each in (self._given, *self.conditional.values())):
            raise InputError("bought cannot name toughness: it rises by protection, armor or Defensive Roll.")
        for name in self.bought.keys() & self._given.keys():
            raise InputError(f"{name} is given as a total and also in bought. Give one of them.")
        for name, abilities in NEEDED_ABILITIES.items():
            for ability in abilities:
                if getattr(self, ability) == "absent" and isinstance(total := getattr(self, name), int):
                    raise InputError(
                        f"{name} cannot be {total} when {ability} is absent. Leave it out, or give 'immune'."
                    )
        if self.agility == "absent" and self.dodge not in (None, 0, "absent"):
            raise InputError(f"dodge cannot be {self.dodge} when agility is absent. Leave it out, or give 0.")
        if self.reflect and not self.deflect and not self.conditional:
            raise InputError("reflect belongs to Deflect. Give its ranks as deflect.")
        names.refuse_excess_ranks(self._advantages)

    def _switch_on(self, changes: Mapping[str, Any]) -> None:
        """Lists gain items, tables gain or change entries, and any other field is replaced."""
        for name, value in changes.items():
            had = getattr(self, name)
            if name == "advantages":
                value = names.overlaid(had, value)
                self.__dict__.pop("_advantages", None)
            elif isinstance(had, tuple) and name != "at":
                value = had + value
            elif isinstance(had, FrozenDict):
                value = FrozenDict(had | value)
            self._set(**{name: value})

    @property
    def is_built(self) -> bool:
        """Whether what is left out comes from abilities rather than the PL."""
        return bool(self.bought) or any(getattr(self, name) is not None for name in ABILITIES)

    def _from_pl(self, what: str) -> int:
        if self.pl is None:
            raise InputError(f"{what} is missing: give it, or a pl or abilities for it to come from.")
        return self.pl

    def _toughness_parts(self) -> int:
        return self.protection + self.sustained_protection + self.armor + self.advantage("Defensive Roll")

    def _built(self, name: str) -> int:
        """Initiative or a defense, added up from its parts."""
        total = (
            self.rank_of(DEFENSES.get(name, "agility"))
            + self.bought.get(name, 0)
            + self.enhanced.get(name, 0)
        )
        if name == "initiative":
            return total + traits.IMPROVED_INITIATIVE * self.advantage("Improved Initiative")
        return total + (self._toughness_parts() if name == "toughness" else 0)

    def _total(self, name: str, stated: Any, with_powers: int) -> Any:
        if stated != "immune" and any(
            getattr(self, each) == "absent" for each in NEEDED_ABILITIES.get(name, ())
        ):
            return "absent"
        if name == "dodge" and self.agility == "absent":
            return 0
        if stated is None and (self.is_built or name == "initiative"):
            return self._built(name)
        stated = self._from_pl(name) if stated is None else stated
        return stated if isinstance(stated, str) else stated - with_powers + self._built(name)

    def _attack_parts(self, attack: Attack) -> tuple[int, int]:
        """The bonus and the rank that abilities, skills and advantages give an attack."""
        ability, kind = ("fighting", "Close") if attack.range == "close" else ("dexterity", "Ranged")
        skilled = sum(
            count
            for name, count in [*self.skills.items(), *self.enhanced.items()]
            if names.base_skill(name) == f"{kind} Combat" and concerns(name.partition(":")[2], attack)
        )
        bonus = (
            self.rank_of(ability)
            + skilled
            + self.advantage(f"{kind} Attack")
            + traits.ACCURATE * attack.accurate
        )
        based = attack.added_to_strength
        return bonus, 0 if based is None else self.rank_of("strength") + based

    def _armed(self, attack: Attack, with_powers: tuple[int, int], natural: bool = False) -> Attack:
        """The attack with its totals. A total that was given loses what nullified powers had added."""
        attack = attack._as_given()
        bonus, rank = self._attack_parts(attack)
        built = self.is_built or natural
        if attack.rank is not None:
            rank += attack.rank - with_powers[1]
        elif attack.added_to_strength is None or not built:
            rank += self._from_pl(f"the rank of {attack.name}") - with_powers[1]
        if attack.bonus is not None:
            bonus += attack.bonus - with_powers[0]
        elif attack.rolled and not built:
            bonus += self._from_pl(f"the bonus of {attack.name}") - with_powers[0]
            bonus += traits.ACCURATE * attack.accurate
        if attack.penetrating > max(rank, 0) and not self.nullified:
            raise InputError(
                f"{attack.name}: penetrating must be at most the rank ({rank}), not {attack.penetrating}."
            )
        keen = sum(
            each.rank
            for each in self._advantages
            if each.name == "Improved Critical" and concerns(each.subject, attack)
        )
        keen = min(max(keen, attack.improved_critical), MAX_IMPROVED_CRITICAL) * attack.rolled
        linked = tuple(
            part._with(
                rank=self._linked_rank(part, rank),
                descriptors=part.descriptors or attack.descriptors,
                area=attack.area,
            )
            for part in attack.linked
        )
        return attack._with(
            bonus=bonus if attack.rolled else None, rank=rank, improved_critical=keen, linked=linked
        )

    def _unarmed(self) -> Attack:
        return self._armed(_UNARMED, self._attack_parts(_UNARMED), natural=True)

    def _linked_rank(self, part: Attack, leading: int) -> int:
        if part.rank is not None:
            return part.rank
        return leading if part.added_to_strength is None else self._attack_parts(part)[1]

    @cached_property
    def _advantages(self) -> tuple[names.Advantage, ...]:
        return tuple(map(names.parse_advantage, self.advantages))

    def advantage(self, name: str, subject: str | None = None) -> int:
        """Ranks in an advantage; with `subject`, only those that name it or name nothing."""
        if not self.advantages:
            return 0
        wanted = None if subject is None else {"", fold(subject), fold(names.base_skill(subject))}
        return sum(
            each.rank
            for each in self._advantages
            if each.name == name and (wanted is None or fold(each.subject) in wanted)
        )

    def rank_of(self, ability: str) -> int:
        """An ability with its enhanced ranks; 0 if it is absent or was not given."""
        natural = getattr(self, ability)
        return 0 if natural == "absent" else (natural or 0) + self.enhanced.get(ability, 0)

    def skill_ranks(self, skill: str) -> int:
        wanted = {fold(skill), fold(names.base_skill(skill))}
        return sum(
            count for name, count in [*self.skills.items(), *self.enhanced.items()] if fold(name) in wanted
        )

    def bonus(self, trait: str) -> int | None:
        """The bonus on checks of a skill, ability, defense or initiative; None where they always fail."""
        trait = names.trait("trait", trait)
        if trait in DEFENSES or trait == "initiative":
            total = getattr(self, trait)
            return total if isinstance(total, int) else None
        ability = SKILLS.get(names.base_skill(trait), trait)
        if getattr(self, ability) == "absent":
            return None
        if trait in ABILITIES:
            return self.rank_of(trait)
        trained = self.skill_ranks(trait)
        if (
            not trained
            and names.base_skill(trait) in traits.TRAINED_ONLY
            and not self.advantage("Jack-of-all-trades")
        ):
            return None
        return self.rank_of(ability) + trained

    @cached_property
    def conditions(self) -> tuple[str, ...]:
        """The conditions that debilitated abilities impose."""
        lost = (name for name in ABILITIES if self.rank_of(name) < LOWEST_ABILITY)
        return tuple(dict.fromkeys(condition for name in lost for condition in traits.DEBILITATED[name]))

    @cached_property
    def all_not_modelled(self) -> tuple[str, ...]:
        """Every trait that could bear on the odds but is left out of them, even on a field."""
        known = (*traits.MODELLED_ADVANTAGES, *traits.FIELD_ADVANTAGES, *traits.PEACEFUL_ADVANTAGES)
        played = dict.fromkeys(known, True)
        played |= dict.fromkeys(("Minion", "Sidekick"), any(each.present for each in self.summons))
        played["Favored Foe"] = any(name.startswith("Favored Foe") for name in self.conditional)
        advantages = [str(each) for each in self._advantages if not played.get(each.name)]
        brought = [
            f"{trait} (of {each.creature.name})"
            for each in self.summons
            for trait in each.creature.not_modelled
        ]
        subjects = [
            (str(each), each.subject) for each in self._advantages if each.name == "Improved Critical"
        ]
        if self.is_built and any("bonus" not in attack._given and attack.rolled for attack in self.attacks):
            subjects += [
                (name, name.partition(":")[2])
                for name in self.skills
                if name.startswith(traits.COMBAT_SKILLS)
            ]
        idle = [
            f"{name} (names no attack)"
            for name, subject in subjects
            if not self.nullified and not any(concerns(subject, attack) for attack in self.attacks)
        ]
        off = [
            f"{name} (conditional, switched off)" for name in self.conditional if name not in self.switched_on
        ]
        return (*self.not_modelled, *advantages, *brought, *idle, *off)


def capped(power: str, rank: int) -> int:
    """A rank of one of `RANKED_POWERS`, or the highest that its field takes."""
    return min(rank, kind_of(Traits._fields[power].check).high or LIMIT)
