"""One line of a sheet's powers, and the line for each attack."""

from dataclasses import dataclass, field

from mmstats.characters.attacks import NO_CONDITION, Attack
from mmstats.characters.character import Character
from mmstats.importers.common import effects, gear, usage
from mmstats.importers.common.phrases import words_of
from mmstats.rules.effects import required_dc
from mmstats.rules.field import SHAPES, feet_of

_ORDINALS = ("1st", "2nd", "3rd")
_REPEATS = ("Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth", "Ninth", "Tenth")
_SWITCHES = ("cumulative", "progressive", "instant_recovery", "secondary_effect", "damaging")
_SWITCHES_OF_USE = (
    *("multiattack", "selective", "simultaneous", "effortless", "concentration"),
    *("unreliable", "fades", "tiring", "distracting"),
)


@dataclass
class Entry:
    """`effect` has its rank. `modifiers` are the book's extras and flaws, and `details` all else."""

    effect: str
    rank: int
    label: str = ""
    details: list[str] = field(default_factory=list)
    modifiers: list[str] = field(default_factory=list)
    linked: list["Entry"] = field(default_factory=list)
    array: str | None = None
    equipment: bool = False
    attack: Attack | None = None

    @property
    def words(self) -> str:
        told = "; ".join(filter(None, [*self.details, ", ".join(self.modifiers)]))
        return self.effect + f" ({told})" * bool(told)


def _title(name: str) -> str:
    return name.replace("_", " ").title()


def named_apart(attacks: tuple[Attack, ...]) -> list[tuple[str, Attack]]:
    """A sheet pairs an attack with its power by name, so no two may share one."""
    names: list[str] = []
    for attack in attacks:
        forms = (attack.name, *(f"{word} {attack.name}" for word in _REPEATS))
        taken = set(map(words_of, names))
        names.append(next((each for each in forms if words_of(each) not in taken), attack.name))
    return list(zip(names, attacks, strict=True))


def effect_name(part: Attack) -> str:
    subject = part.weakens or part.nullifies
    return _title(part.effect) + (f" {subject.title()}" if subject else "")


def area_words(attack: Attack) -> str:
    if attack.shape in (None, "perception"):
        return "Perception Area" * attack.area
    shape = str(attack.shape)
    if shape == "shapeable":
        return "Shapeable Area" + f" {attack.area_size + 1}" * bool(attack.area_size)
    return f"{feet_of(SHAPES[shape] + attack.area_size)}-foot {shape.title()} Area"


def _conditions(part: Attack) -> str:
    degrees = [each.title().replace(" And ", " and ") for each in part.conditions]
    if NO_CONDITION not in part.conditions:
        return ", ".join(degrees)
    numbered = zip(_ORDINALS, degrees, strict=False)
    return ", ".join(f"{nth} degree: {each}" for nth, each in numbered if each.lower() != NO_CONDITION)


def _effect(part: Attack, name: str, strength: int | None, inherited: tuple[str, ...] = ()) -> Entry:
    based = part.added_to_strength is not None and strength is not None and part.rank >= strength
    rank = part.rank - (strength or 0) * based
    entry = Entry(f"{'Strength-based ' * based}{effect_name(part)} {rank}", rank)
    if part.effect == "nullify" and not part.nullifies:
        entry.details.append("any power")
    elif part.resisted_by != "toughness" or part.effect not in ("damage", "move object"):
        entry.details.append(f"Resisted by {part.resisted_by.title()}")
    if part.overcome_by not in (None, part.resisted_by) or (part.conditions and part.resisted_by == "dodge"):
        entry.details[-1] += f", Overcome by {str(part.overcome_by).title()}"
    entry.details += [_conditions(part)] * bool(part.conditions)
    if part.descriptors != inherited or effects.descriptors(name):
        entry.details.append(f"Descriptors ({', '.join(part.descriptors) or 'none'})")
    entry.modifiers += [_title(each) for each in _SWITCHES if getattr(part, each)]
    entry.modifiers += ["Limited Degree" + " 2" * (part.limited_degree > 1)] * bool(part.limited_degree)
    entry.modifiers += ["Limited to One Sense"] * part.one_sense
    for each in ("penetrating", "affects_insubstantial", "affects_corporeal"):
        entry.modifiers += [f"{_title(each)} {getattr(part, each)}"] * bool(getattr(part, each))
    return entry


def _of_delivery(attack: Attack) -> list[str]:
    extended = (
        f"{'Extended' if attack.extended_range > 0 else 'Diminished'} Range {abs(attack.extended_range)}"
    )
    check = f"Check Required (DC {int(required_dc(attack.check_required))} {_title(str(attack.check_skill))})"
    phrases = (
        (attack.area, area_words(attack)),
        *((getattr(attack, each), _title(each)) for each in _SWITCHES_OF_USE),
        (attack.improved_critical, f"Improved Critical {attack.improved_critical}"),
        (attack.extended_range, extended),
        (attack.reach, f"Reach +{attack.reach} feet"),
        (attack.reaction, "Reaction (when hit in close combat)"),
        (attack.homing, f"Homing {attack.homing}"),
        (attack.split, f"Split {attack.split}"),
        (attack.uses is not None, f"Limited to {attack.uses} uses"),
        (attack.grab_based, "Grab-Based"),
        (attack.resistible, f"Resistible ({str(attack.resistible).title()})"),
        (attack.sense_dependent, "Sense-Dependent"),
        (attack.check_required, check),
        (attack.activation, f"Activation ({attack.activation} action)"),
        (attack.side_effect, f"Side Effect (Damage {attack.side_effect})"),
    )
    return [words for has, words in phrases if has]


def attack_entry(name: str, attack: Attack, owner: Character, lists_gear: bool) -> Entry:
    """With `lists_gear`, a weapon goes among the equipment."""
    strength = owner.rank_of("strength") if owner.is_built and owner.strength != "absent" else None
    entry = _effect(attack, name, strength)
    entry.label, entry.attack, entry.array = name, attack, attack.array
    entry.linked = [_effect(part, name, strength, attack.descriptors) for part in attack.linked]
    entry.modifiers = _of_delivery(attack) + entry.modifiers
    held = usage.is_held(name, None, "")
    weapon = held or attack.disarmable or bool(gear.standard_weapon(name))
    entry.equipment = lists_gear and weapon and not (attack.power or attack.array)
    entry.modifiers += ["Easily Removable"] * (attack.disarmable and not (held and entry.equipment))
    bare = strength is not None and attack.rank == strength and attack.added_to_strength is not None
    phrases = (
        (attack.area and "targets" in attack._given, f"at most {attack.targets} targets"),
        (attack.aimed_at, f"aimed at {str(attack.aimed_at).title()}"),
        (attack.dodge_negates and attack.shape != "perception", "Dodge negates"),
        (not (attack.power or entry.equipment or bare), "mundane"),
        (held and not attack.disarmable and (entry.equipment or bare), "cannot be disarmed"),
    )
    entry.details += [words for has, words in phrases if has]
    return entry
