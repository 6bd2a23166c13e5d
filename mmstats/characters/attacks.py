"""An attack, as it stands on a character sheet."""

import re
from typing import Any

from mmstats.characters import names
from mmstats.characters.kinds import takes
from mmstats.characters.values import FARTHEST, Value, field, list_of, number, one_of, ranks, switch, text
from mmstats.display import Block, Displayed, plural
from mmstats.errors import InputError, choice, flag
from mmstats.rules.attacks import MAX_IMPROVED_CRITICAL, RANGES
from mmstats.rules.conditions import CONDITIONS
from mmstats.rules.effects import EFFECTS, THIRD_DEGREE
from mmstats.rules.field import MOST_DIMINISHED, SHAPES, feet_of
from mmstats.rules.traits import DEFENSES, ENERGY

USUAL_CONDITIONS = ("dazed", "stunned", "incapacitated")
NO_CONDITION = "none"
AREA_TARGETS, MOST_TARGETS = 3, 500
ONLY_FOR = {
    "affliction": (
        "conditions",
        "limited_degree",
        "cumulative",
        "progressive",
        "instant_recovery",
        "one_sense",
        "overcome_by",
    ),
    "weaken": ("weakens",),
    "nullify": ("nullifies", "simultaneous", "effortless"),
    "move object": ("damaging",),
    "damage": ("added_to_strength",),
}
_AIMING = ("bonus", "accurate", "aimed_at", "improved_critical", "multiattack")
_DELIVERY: tuple[str, ...] = (
    *_AIMING,
    "range",
    "area",
    "targets",
    "dodge_negates",
    "linked",
    "array",
    "power",
)
_DELIVERY += ("shape", "area_size", "selective", "extended_range", "reach")
_USE = ("unreliable", "uses", "fades", "tiring", "distracting", "check_required", "activation", "side_effect")
OF_USE: tuple[str, ...] = (
    "reaction",
    "concentration",
    "homing",
    "split",
    "grab_based",
    "sense_dependent",
    "resistible",
)
OF_USE += _USE
_DELIVERY += (*OF_USE, "check_skill", "disarmable")
_EXTRAS: tuple[str, ...] = (
    "multiattack",
    "cumulative",
    "progressive",
    "instant_recovery",
    "secondary_effect",
    "damaging",
)
_EXTRAS += ("simultaneous", "effortless")


@takes("text", words=(*CONDITIONS, NO_CONDITION))
def _degree(name: str, value: Any) -> str:
    """The conditions of one degree: "dazed", "dazed and vulnerable", or "none"."""
    parts = [part.strip() for part in re.split(r"\band\b|[+&,]", text(name, value).lower())]
    if parts == [NO_CONDITION]:
        return NO_CONDITION
    if NO_CONDITION in parts:
        raise InputError(f'{name}: "{NO_CONDITION}" stands alone in its degree, not in "{value}".')
    return " and ".join(choice("condition", part, CONDITIONS) for part in parts)


@takes("choice", words=(*DEFENSES, "damage"))
def _overcome_by(name: str, value: Any) -> str:
    is_damage = isinstance(value, str) and value.strip().lower() == "damage"
    return "damage" if is_damage else names.defense(name, value)


@takes("choice", words=DEFENSES)
def _resistible(name: str, value: Any) -> str | None:
    return ("will" if value else None) if isinstance(value, bool) else names.defense(name, value)


@takes("value", of="Attack", without=_DELIVERY)
def _linked(name: str, value: Any) -> "Attack":
    return Attack._from(name, value)


class Attack(Value, Displayed):
    """One attack. What is left out comes from the character who has it.

    Attributes:
        effect: "damage", "affliction", "weaken", "move object" or "nullify".
        bonus: The total attack bonus; None for an area or perception range attack.
        rank: The total rank.
        added_to_strength: Makes Damage Strength-based, with these ranks on top; 0 is unarmed.
        accurate: Ranks of Accurate, or of Inaccurate if negative, in a bonus that is left out.
        range: "close", "ranged" or "perception".
        targets: The most foes that an area catches. On a field there is no limit unless this is given.
        shape: On a field: "burst", "cloud", "cone", "cylinder", "line", "shapeable" or "perception".
        area_size: Further distance ranks of that shape.
        selective: The area spares whomever its user likes.
        extended_range: Ranks of Extended Range, or of Diminished Range if negative.
        reach: The feet that this close attack adds to its owner's reach.
        dodge_negates: A successful Dodge avoids this area wholly, as with a Perception Area.
        aimed_at: The defense that the attack check is against, if not Parry or Dodge by range.
        resisted_by: Toughness for Damage and Fortitude otherwise, unless given.
        overcome_by: The defense that shakes an Affliction off, if not the one that resists it; or "damage".
        conditions: An Affliction's conditions by degree, with "none" for a degree that has none.
        limited_degree: How many of the three degrees are "none" or left off the end.
        one_sense: The Affliction takes only one sense, so its third degree does not end a fight.
        weakens: The ability or defense that Weaken lowers.
        nullifies: The descriptor that Nullify works on; any unless given.
        simultaneous, effortless: Nullify turns off every such effect; a retry costs no extra effort.
        concentration: After a hit, a standard action each turn keeps it up with no attack check.
        reaction: An aura. It is no action, and strikes whoever hits its owner in close combat.
        homing, split: Their ranks.
        unreliable, uses, fades: It works half the time; only so often; at a rank less each time.
        tiring, distracting: Each use fatigues; its user is vulnerable until its next turn.
        grab_based: It goes off when a grab succeeds.
        resistible: The defense of a further check, of which the better counts. True is Will.
        sense_dependent: A Dodge avoids it wholly.
        check_required, check_skill: The ranks of that flaw, and what is rolled.
        activation: The "move" or "standard" action that it takes before its first use in a fight.
        side_effect: The rank of Damage that its user resists when it misses or is resisted.
        disarmable: It is a held weapon.
        linked: Further effects that land with this one, and share its range and attack check.
        affects_corporeal: The ranks that work on solid foes while the attacker is incorporeal.
        descriptors: Such as "fire", which Immunity and Protection may name.
        power: False for equipment and natural weapons, which remain when powers are nullified.
        array: Attacks with the same array name share their cost.
    """

    name: str = field(text)
    effect: str = field(one_of((*EFFECTS, "move object", "nullify")), "damage")
    bonus: int | None = field(number())
    rank: int = field(number())
    added_to_strength: int | None = field(number())
    accurate: int = field(number(), 0)
    range: str = field(one_of(RANGES), "close")
    area: bool = switch()
    targets: int = field(number(1, MOST_TARGETS), 1)
    dodge_negates: bool = switch()
    shape: str | None = field(one_of(SHAPES))
    area_size: int = ranks(30)
    selective: bool = switch()
    extended_range: int = field(number(-MOST_DIMINISHED, 20), 0)
    reach: int = ranks(FARTHEST)
    aimed_at: str | None = field(one_of(("dodge", "parry", "will")))
    resisted_by: str = field(names.defense)
    overcome_by: str | None = field(_overcome_by)
    improved_critical: int = ranks(MAX_IMPROVED_CRITICAL)
    multiattack: bool = switch()
    penetrating: int = ranks()
    conditions: tuple[str, ...] = field(list_of(_degree, THIRD_DEGREE), ())
    limited_degree: int = ranks(2)
    cumulative: bool = switch()
    progressive: bool = switch()
    instant_recovery: bool = switch()
    one_sense: bool = switch()
    weakens: str | None = field(names.trait)
    damaging: bool = switch()
    secondary_effect: bool = switch()
    nullifies: str | None = field(names.descriptor)
    simultaneous: bool = switch()
    effortless: bool = switch()
    concentration: bool = switch()
    reaction: bool = switch()
    homing: int = ranks(10)
    split: int = ranks(20)
    unreliable: bool = switch()
    uses: int | None = field(number(0))
    fades: bool = switch()
    tiring: bool = switch()
    distracting: bool = switch()
    grab_based: bool = switch()
    resistible: str | None = field(_resistible)
    sense_dependent: bool = switch()
    check_required: int = ranks()
    check_skill: str | None = field(names.trait)
    activation: str | None = field(one_of(("move", "standard")))
    side_effect: int = ranks()
    disarmable: bool = switch()
    linked: tuple["Attack", ...] = field(list_of(_linked, 2), ())
    affects_insubstantial: int = ranks(2)
    affects_corporeal: int = ranks()
    descriptors: tuple[str, ...] = field(list_of(names.descriptor), ())
    power: bool = field(flag)
    array: str | None = field(text)

    def _derive(self) -> None:
        given, effect = self._given, self.effect
        self._set(
            name=self.name or ("Unarmed" if self.added_to_strength == 0 else effect.title()),
            range=given.get("range", "ranged" if effect in ("move object", "nullify") else "close"),
            targets=given.get("targets", AREA_TARGETS if self.area else 1),
            resisted_by=self.resisted_by
            or {"affliction": "fortitude", "weaken": "fortitude", "nullify": "will"}.get(effect, "toughness"),
            shape=self.shape or ("burst" if self.area else None),
            power=given.get("power", self.added_to_strength != 0),
        )
        for owner, fields in ONLY_FOR.items():
            if owner != effect:
                self._refuse(f"belongs to {owner.title()}, not {effect.title()}", *fields)
        if not self.area:
            self._refuse("belongs to an area", "targets", "dodge_negates", "shape", "area_size", "selective")
        if self.range != "ranged":
            self._refuse("belongs to a ranged attack", "extended_range")
        if self.range != "close" or self.area:
            self._refuse("belongs to a close attack", "reach")
        if not self.rolled:
            self._refuse("cannot go with an area or perception range, which make no attack check", *_AIMING)
        self._refuse_odd_modifiers()
        if "bonus" in given:
            self._refuse("is already part of the bonus given", "accurate")
        if effect == "weaken" and self.weakens is None:
            self._set(weakens="stamina" if self.resisted_by != "will" else "awareness")
        if effect == "affliction":
            self._derive_affliction()
        for other in self.linked:
            other._refuse("comes from the attack that this effect is linked to", *_DELIVERY)
            for alone in {other.effect, effect} & {"move object", "nullify"}:
                raise InputError(f"{alone.title()} cannot be linked.")
        kinds = [
            (part.effect, part.resisted_by, part.weakens, part.conditions) for part in (self, *self.linked)
        ]
        if len(set(kinds)) < len(kinds):
            raise InputError(f"{self.name}: an effect cannot be linked to itself.")

    def _refuse_odd_modifiers(self) -> None:
        if not self.rolled:
            self._refuse("needs an attack check", "homing", "grab_based")
        if self.area:
            self._refuse("cannot go with an area", "split", "concentration", "reaction")
        if self.reaction:
            taking_actions = (*_USE, "concentration", "homing", "split", "grab_based", "multiattack")
            self._refuse("cannot go with a reaction, which takes no action", *taking_actions)
        if self.effect in ("move object", "nullify"):
            self._refuse(
                f"cannot go with {self.effect.title()}", "split", "grab_based", "resistible", "reaction"
            )
        if bool(self.check_required) != bool(self.check_skill):
            raise InputError(
                f'{self.name}: give check_required with check_skill, such as "Expertise: Magic".'
            )

    def _derive_affliction(self) -> None:
        usual = ("impaired", "disabled", "unaware") if self.one_sense else USUAL_CONDITIONS
        conditions = self.conditions or usual[: THIRD_DEGREE - self.limited_degree]
        while conditions[-1:] == (NO_CONDITION,):
            conditions = conditions[:-1]
        if not conditions:
            raise InputError(f'{self.name}: conditions are all "{NO_CONDITION}". Name one for some degree.')
        named = len(conditions) - conditions.count(NO_CONDITION)
        limited = THIRD_DEGREE - named
        if self._given.get("limited_degree", limited) != limited:
            raise InputError(
                f"limited_degree {self.limited_degree} leaves {THIRD_DEGREE - self.limited_degree} degrees, "
                f"but conditions lists {named}."
            )
        overcome_by = self.overcome_by or (self.resisted_by if self.resisted_by != "dodge" else "fortitude")
        self._set(conditions=conditions, limited_degree=limited, overcome_by=overcome_by)

    def _refuse(self, reason: str, *fields: str) -> None:
        for name in fields:
            default = self._fields[name].default
            if self._given.get(name, default) != default:
                raise InputError(f"{self.name}: {name} {reason}. Leave it out.")

    def _key(self) -> tuple[Any, ...]:
        # On a field, an area that was given its targets catches no more, and any other has no limit.
        return (*super()._key(), self.area and "targets" in self._given)

    def _as_given(self) -> "Attack":
        """This attack without the totals that an earlier owner filled in."""
        given = self._given.get
        return self._with(
            bonus=given("bonus"),
            rank=given("rank"),
            improved_critical=given("improved_critical", 0),
            linked=tuple(part.replace() for part in given("linked", ())),
        )

    @property
    def rolled(self) -> bool:
        """Whether there is an attack check."""
        return not self.area and self.range != "perception"

    @property
    def target_defense(self) -> str:
        """The defense that the attack check is made against, or that avoids an area."""
        return self.aimed_at or ("parry" if self.range == "close" and not self.area else "dodge")

    @property
    def _resisted_as(self) -> str:
        """What Move Object does to a target's health is Damage."""
        return "damage" if self.effect == "move object" else self.effect

    @property
    def family(self) -> str:
        """ "mental" if Will resists it, else "energy" or "physical" by its descriptors."""
        if self.resisted_by == "will":
            return "mental"
        return "energy" if ENERGY.intersection(self.descriptors) else "physical"

    def _effect_words(self) -> str:
        rank = (
            self.rank
            if self.rank is not None
            else "by Strength"
            if self.added_to_strength is not None
            else ""
        )
        subject = self.weakens or self.nullifies
        words = [f"{self.effect.title()}{f' {subject.title()}' if subject else ''} {rank}".strip()]
        if self.resisted_by != "toughness":
            words.append(f"resisted by {self.resisted_by.title()}")
        if self.overcome_by == "damage":
            words.append("overcome by Damage")
        if self.conditions:
            words.append(" / ".join(self.conditions))
        words += [extra.replace("_", " ").title() for extra in _EXTRAS if getattr(self, extra)]
        for extra in ("improved_critical", "penetrating", "affects_insubstantial", "affects_corporeal"):
            if getattr(self, extra):
                words.append(f"{extra.replace('_', ' ').title()} {getattr(self, extra)}")
        return ", ".join([*words, *self.descriptors])

    def _field_words(self) -> list[str]:
        """What sets it apart from the usual attack of its kind on a field."""
        words = []
        if self.shape and (self.shape != "burst" or self.area_size):
            sized = self.shape not in ("shapeable", "perception")
            size = f"{feet_of(SHAPES[self.shape] + self.area_size):,}-foot " * sized
            words.append(size + self.shape + f" {self.area_size + 1}" * bool(self.area_size and not sized))
        words += [f"at most {plural(self.targets, 'target')}"] * (self.area and "targets" in self._given)
        words += ["Selective"] * self.selective + [f"reach +{self.reach} feet"] * bool(self.reach)
        kind = "Extended" if self.extended_range > 0 else "Diminished"
        return words + [f"{kind} Range {abs(self.extended_range)}"] * bool(self.extended_range)

    def _use_words(self) -> dict[str, str]:
        """How it is used, by the field that says so."""
        special = {
            "reaction": "an aura",
            "uses": plural(self.uses or 0, "use"),
            "grab_based": "Grab-Based",
            "sense_dependent": "Sense-Dependent",
            "resistible": f"Resistible by {str(self.resistible).title()}",
            "check_required": f"Check Required {self.check_required} ({self.check_skill})",
            "activation": f"Activation ({self.activation} action)",
            "side_effect": f"Side Effect (Damage {self.side_effect})",
        }
        return {
            name: special.get(name) or name.title() + f" {value}" * (value is not True)
            for name in OF_USE
            if (value := getattr(self, name)) != self._fields[name].default
        }

    def _summary(self) -> str:
        """All but the name and the bonus."""
        effects = "; linked to ".join(part._effect_words() for part in (self, *self.linked))
        placing = f" ({', '.join(words)})" if (words := self._field_words()) else ""
        use = f"; {', '.join(used)}" if (used := self._use_words().values()) else ""
        return f"{self.range}{' area' * self.area}{placing} {effects}{use}"

    def _blocks(self) -> list[Block]:
        bonus = "" if self.bonus is None or self.reaction else f" {self.bonus:+}"
        return [f"{self.name}{bonus}: {self._summary()}"]
