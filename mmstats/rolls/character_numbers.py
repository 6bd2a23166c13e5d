"""Reading a question's numbers off the characters in it."""

from typing import Any, NamedTuple

from mmstats.characters import names, targeting
from mmstats.characters.attack_traits import beyond_one_roll, delivered, empty_degrees, only_in_a_fight
from mmstats.characters.attacks import NO_CONDITION, Attack
from mmstats.characters.character import Character
from mmstats.display import in_words, plural
from mmstats.errors import InputError, choice
from mmstats.rolls.arguments import Unsaid
from mmstats.rolls.questions import Question, first_where
from mmstats.rules import traits
from mmstats.rules.attacks import FREE_TRADE, OBSTRUCTION
from mmstats.rules.checks import TEAMWORK
from mmstats.rules.conditions import CONDITIONS, FATIGUE, check_penalty
from mmstats.rules.resistance import bruise_penalty

_NEEDS_ADVANTAGE = {"luck": "Luck", "ultimate_effort": "Ultimate Effort", "beginners_luck": "Beginner's Luck"}
_RESISTANCES = ("fortitude", "toughness", "will")


class Meeting(NamedTuple):
    """What the characters in an attack add that no argument can say."""

    immune: bool = False
    halved: bool = False
    ranks_lost: int = 0
    out_of_reach: bool = False
    ignores_criticals: bool = False
    aimed_at_will: bool = False
    resisted_actively: bool = False
    dodge_negates: bool = False
    empty_degrees: int = 0
    tags: frozenset[str] = frozenset()
    attacker_penalty: int = 0
    target_penalty: int = 0
    extended_range: int = 0
    weak: bool = False
    unreliable: bool = False
    breaking: int | None = None
    """The target's bonus against a snare that Damage overcomes."""


def cast(question: Question, role: str = "character", nullified: str = "nullified") -> Character | None:
    """The character in a role, if one was given. What is not modelled about it goes into the notes."""
    character = getattr(question.asked, role)
    if not isinstance(character, Character):
        question.cannot_use(f"it needs a character as {role}", nullified)
        return None
    if getattr(question.asked, nullified, False):
        character = character.replace(nullified=True)
    return _noted(question, character)


def _noted(question: Question, character: Character) -> Character:
    if character.all_not_modelled:
        question.notes.append(f"Not modelled for {character.name}: {'; '.join(character.all_not_modelled)}.")
    question.notes += [f"{character.name}: {note}" for note in character.notes]
    return character


def tiredness(question: Question, character: Character | None) -> int:
    """What the fatigue that a character comes with takes off its checks."""
    if character is None or not character.fatigue:
        return 0
    condition = FATIGUE[character.fatigue]
    if penalty := int(check_penalty(CONDITIONS[condition])):
        question.notes.append(f"{character.name} is {condition}, which takes {penalty} off its checks.")
    return penalty


def supply(question: Question, source: Character, **values: Any) -> None:
    """Fill in arguments from a character. Giving one of them as well is a contradiction."""
    for name, value in values.items():
        if name in question.given:
            raise InputError(f"{name} comes from {source.name} here. Leave it out, or change the character.")
        setattr(question.asked, name, value)


def cast_roller(question: Question) -> bool:
    """Fill in the roller's bonus and advantages. Returns whether the check can succeed at all."""
    asked, character = question.asked, cast(question)
    if character is None:
        if not isinstance(getattr(asked, "against", None), Character) and not _helping_characters(question):
            question.cannot_use("it needs a character to roll it", "trait")
        question.cannot_use("it needs a character to roll it", "beginners_luck")
        question.need("bonus")
        return True
    question.need("trait")
    trait = asked.trait = names.trait("trait", asked.trait)
    _require_advantages(question, character, trait)
    if getattr(asked, "beginners_luck", False):
        character = _with_beginners_luck(character, trait)
    bonus = character.bonus(trait)
    supply(question, character, bonus=bonus or 0)
    asked.resistance_check = getattr(asked, "resistance_check", False) or trait in _RESISTANCES
    if getattr(character, trait, None) == "immune":
        raise InputError(
            f"{character.name} is immune to what {trait.title()} resists, and makes no such check."
        )
    if bonus is None:
        question.notes.append(
            f"{character.name} always fails {trait}: it is untrained, or its ability is absent."
        )
        return False
    if "stunned" in character.conditions and trait not in traits.DEFENSES:
        question.notes.append(f"{character.name} is debilitated and cannot act, so the check fails.")
        return False
    if "unaware" in character.conditions and trait in traits.NEED_AWARENESS:
        question.notes.append(f"{character.name} is debilitated and unaware, so the check fails.")
        return False
    if "dying" in character.conditions and trait == "fortitude":
        asked.bonus -= traits.DEBILITATED_STAMINA
    if not getattr(asked, "comparison", False):
        asked.bonus -= tiredness(question, character)
    for advantage, option in (("Skill Mastery", "routine"), ("Second Chance", "second_chance")):
        suits = names.base_skill(trait) in traits.SKILLS or option == "second_chance"
        if suits and character.advantage(advantage, trait) and not getattr(asked, option):
            setattr(asked, option, True)
            question.notes.append(f"{character.name} uses {advantage}.")
    return True


def cast_bruises(question: Question) -> None:
    """Take the roller's bruises off a resistance check. One with Toughness is taken to be against Damage."""
    asked = question.asked
    if asked.character and (
        penalty := int(bruise_penalty(question.rules, asked.trait == "toughness", asked.character.bruises))
    ):
        asked.bonus -= penalty
        question.notes.append(f"{asked.character.name}'s bruises take {penalty} off this check.")


def _require_advantages(question: Question, character: Character, subject: str) -> None:
    for option, advantage in _NEEDS_ADVANTAGE.items():
        about = subject if option == "ultimate_effort" else None
        if getattr(question.asked, option, False) and not character.advantage(advantage, about):
            raise InputError(
                f"{option} needs {advantage}{f' for {about}' if about else ''}, which {character.name} lacks."
            )
    if getattr(question.asked, "extra_effort", False) and character.stamina == "absent":
        raise InputError(f"extra_effort needs Stamina, which is absent in {character.name}.")


def _with_beginners_luck(character: Character, trait: str) -> Character:
    if names.base_skill(trait) not in traits.SKILLS or character.skill_ranks(trait) >= traits.BEGINNERS_LUCK:
        raise InputError(
            f"beginners_luck needs a skill with under {traits.BEGINNERS_LUCK} ranks, not {trait}."
        )
    missing = traits.BEGINNERS_LUCK - character.skill_ranks(trait)
    return character.replace(skills={**character.skills, trait: character.skills.get(trait, 0) + missing})


def _helping_characters(question: Question) -> bool:
    return any(isinstance(helper, Character) for helper in getattr(question.asked, "helpers", ()))


def cast_helpers(question: Question) -> tuple[int, ...]:
    """The helpers' bonuses. One who cannot attempt the check stands aside."""
    bonuses = []
    for helper in question.asked.helpers:
        if isinstance(helper, Character):
            question.need("trait")
            bonus = _noted(question, helper).bonus(question.asked.trait)
            if bonus is None or "stunned" in helper.conditions:
                question.notes.append(f"{helper.name} cannot use {question.asked.trait}, and does not help.")
                continue
            helper = bonus + TEAMWORK * helper.advantage("Teamwork") - tiredness(question, helper)
        bonuses.append(helper)
    return tuple(bonuses)


def cast_rival(question: Question) -> bool:
    """Fill in the rival's bonus. Returns whether the rival can oppose at all."""
    asked, rival = question.asked, question.asked.against
    if not isinstance(rival, Character):
        question.cannot_use("it needs a character as against", "against_trait")
        return True
    asked.against_trait = asked.against_trait or asked.trait
    question.need("against_trait")
    bonus = _noted(question, rival).bonus(asked.against_trait)
    asked.against = (bonus or 0) - (0 if asked.comparison else tiredness(question, rival))
    if bonus is None:
        question.notes.append(f"{rival.name} always fails {asked.against_trait}.")
    for advantage in ("Skill Mastery", "Second Chance"):
        if rival.advantage(advantage, asked.against_trait):
            question.notes.append(f"{rival.name}'s {advantage} is not applied: the rival rolls once.")
    return bonus is not None


def cast_initiative(question: Question) -> None:
    for character, bonus, prefix in (
        (cast(question), "bonus", ""),
        (question.asked.against, "against", "against_"),
    ):
        if isinstance(character, Character):
            ties = {
                "dodge": character.bonus("dodge") or 0,
                **{name: character.rank_of(name) for name in ("agility", "awareness")},
            }
            supply(question, character, **{prefix + name: rank for name, rank in ties.items()})
            total = character.initiative - tiredness(question, character)
            if prefix:
                _noted(question, character)
                question.asked.against = total
            else:
                supply(question, character, **{bonus: total})
            if character.advantage("Seize Initiative"):
                question.notes.append(
                    f"{character.name} could spend a hero point on Seize Initiative instead."
                )


def cast_attack(question: Question) -> Meeting:
    """Fill in an attack's arguments from the attacker and the target, where they are characters."""
    asked = question.asked
    attacker, target = cast(question), cast(question, "target", "target_nullified")
    if attacker is None:
        question.cannot_use("it names one of a character's attacks", "using")
        asked.effect = asked.effect or "damage"
        asked.range = asked.range or ("close" if asked.distance is None else "ranged")
        attacker, attack = (
            Character.balanced(0),
            Attack(effect=asked.effect, range=asked.range, area=asked.area, rank=0),
        )
    else:
        attack = _cast_attacker(question, attacker)
    _cast_wounds(question, target)
    meeting = Meeting() if target is None else _cast_target(question, attacker, attack, target)
    return meeting._replace(
        aimed_at_will=attack.target_defense == "will",
        resisted_actively=attack.resisted_by in ("dodge", "parry"),
        dodge_negates=attack.dodge_negates or attack.sense_dependent,
        unreliable=attack.unreliable,
        extended_range=attack.extended_range,
        empty_degrees=empty_degrees(attack),
        tags=frozenset(targeting.tags(attack) if question.rules.custom else ()),
        attacker_penalty=tiredness(question, attacker),
        target_penalty=tiredness(question, target),
    )


def _cast_wounds(question: Question, target: Character | None) -> None:
    asked = question.asked
    if isinstance(asked.bruises, Unsaid):
        asked.bruises = target.bruises if target else 0
    if isinstance(asked.staggered, Unsaid):
        asked.staggered = target.staggered if target else False
    if target and (target.bruises or target.staggered):
        wounds = [plural(target.bruises, "bruise")] * bool(target.bruises) + ["staggered"] * target.staggered
        question.notes.append(
            f"{target.name} comes in hurt ({', '.join(wounds)}), unless bruises or staggered is given."
        )


def _chosen(question: Question, attacker: Character) -> Attack:
    """The attack or linked effect that `using` names. A linked effect is delivered as its attack is."""
    options: dict[str, Attack] = {}
    for attack in attacker.attacks:
        options.setdefault(attack.name, attack)
    for attack in attacker.attacks:
        for part in attack.linked:
            options.setdefault(part.name, delivered(attack, part))
    if not options:
        raise InputError(f"{attacker.name} has no attacks.")
    using = question.asked.using
    if using:
        return options[choice(f"attack of {attacker.name}", using, options)]
    return min(attacker.attacks, key=lambda each: bool(only_in_a_fight(each)))


def _cast_attacker(question: Question, attacker: Character) -> Attack:
    asked, attack = question.asked, _chosen(question, attacker)
    asked.using = attack.name
    if reason := targeting.unusable(attacker, attack):
        raise InputError(f"{attacker.name} cannot use {attack.name}: {reason}.")
    if attack.effect == "move object" and not attack.damaging:
        raise InputError(
            f"{attack.name} is Move Object without Damaging: it grabs and trips, which only a fight plays."
        )
    if reason := only_in_a_fight(attack):
        raise InputError(f"{attack.name} {reason}, which only a fight plays.")
    _require_advantages(question, attacker, attack.name)
    for trade in ("power_attack", "accurate_attack"):
        advantage = trade.replace("_", " ").title()
        if not attacker.advantage(advantage) and (
            over := first_where(getattr(asked, trade) > FREE_TRADE, getattr(asked, trade))
        ):
            raise InputError(
                f"{trade} can be at most {FREE_TRADE}, not {over[0]}: {attacker.name} lacks {advantage}."
            )
    copied = (
        "bonus",
        "rank",
        "range",
        "area",
        "improved_critical",
        "multiattack",
        "cumulative",
    )
    supply(
        question,
        attacker,
        **{name: getattr(attack, name) for name in copied},
        effect=attack._resisted_as,
        # The argument takes degrees off the top only.
        limited_degree=attack.limited_degree - attack.conditions.count(NO_CONDITION),
        penetrating=min(attack.penetrating, max(attack.rank, 0)),
        attacker_minion=attacker.minion,
    )
    apart = [f"the linked {part.name} (ask with using)" for part in attack.linked]
    apart += [
        name.replace("_", " ").title()
        for name in ("secondary_effect", "progressive", "instant_recovery")
        if getattr(attack, name)
    ]
    if apart := apart + beyond_one_roll(attack):
        question.notes.append(f"These figures leave out {in_words(apart)}, which a fight plays.")
    if attack.unreliable:
        question.notes.append(f"{attack.name} is Unreliable. When it does not work, that counts as a miss.")
    if attacker.in_favored_environment and attacker.advantage("Favored Environment"):
        question.notes.append(f"{attacker.name}'s Favored Environment is left out here; a fight plays it.")
    return attack


def _cast_target(question: Question, attacker: Character, attack: Attack, target: Character) -> Meeting:
    asked = question.asked
    met = targeting.resisting(attacker, attack, target)
    asked.defenseless = asked.defenseless or "defenseless" in target.conditions
    off_guard = (asked.vulnerable or asked.defenseless) and attack.resisted_by == "toughness"
    resistance = met.resistance - off_guard * target.advantage("Defensive Roll")
    defense = target.bonus(attack.target_defense) or 0
    supply(
        question,
        target,
        defense=defense,
        resistance=resistance,
        impervious=met.impervious,
        minion=target.minion,
    )
    supply(question, target, evasion=target.advantage("Evasion"))
    if asked.cover != "none" or asked.concealment != "none":
        target = target.replace(
            **{
                name: max(getattr(asked, name), getattr(target, name), key=OBSTRUCTION.__getitem__)
                for name in ("cover", "concealment")
            }
        )
    asked.cover = targeting.cover(attacker, attack, target)
    asked.concealment = targeting.concealment(attacker, attack, target)
    if asked.prone and attack.range == "close" and target.advantage("Prone Fighting"):
        asked.prone = False
    beyond = targeting.out_of_reach(attacker, attack, target)
    if beyond:
        question.notes.append(f"The attack is impossible, which counts as a miss: {beyond}.")
    if met.immune:
        question.notes.append(f"The attack cannot affect {target.name}: {met.immune}.")
    if question.outcome_name == "attacks" and target.regeneration:
        question.notes.append(f"{target.name}'s Regeneration is left out here; a fight plays it.")
    if met.weak and not met.immune:
        question.notes.append(f"{target.name} has a weakness to it, so its rank is half as much again.")
    if guards := targeting.guards_in_a_fight(target):
        question.notes.append(
            f"For {target.name} these figures leave out {in_words(guards)}, which a fight plays."
        )
    return Meeting(
        bool(met.immune),
        met.halved,
        attack.rank - met.rank,
        bool(beyond),
        targeting.ignores_criticals(target),
        weak=met.weak,
        breaking=targeting.breaking(target) if attack.overcome_by == "damage" else None,
    )
