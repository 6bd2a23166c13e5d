"""A character as a stat block in the book's layout, with a line for each power and attack."""

from collections.abc import Sequence

from mmstats.characters.attacks import Attack
from mmstats.characters.character import Character
from mmstats.characters.names import ABBREVIATIONS, base_skill
from mmstats.exporters.entries import Entry, area_words, effect_name
from mmstats.exporters.powers import advantages, as_it_comes, grouped_entries, powered, sentences
from mmstats.importers.common.circumstances import BROUGHT
from mmstats.importers.common.phrases import one_line
from mmstats.importers.text.titles import read_title
from mmstats.rules.effects import base_dc
from mmstats.rules.options import Rules
from mmstats.rules.traits import ABILITIES, SKILLS

_RANGES = {"close": "", "ranged": "Ranged ", "perception": "Perception Ranged "}
_DEFENSES = ("dodge", "parry", "fortitude", "toughness", "will")


def stat_blocks(characters: Sequence[Character]) -> str:
    """The creatures that they summon or bring come last."""
    creatures = dict.fromkeys(as_it_comes(each) for owner in characters for each in powered(owner).summons)
    blocks = [*(_block(each, []) for each in characters), *(_block(each, [BROUGHT]) for each in creatures)]
    return "\n\n".join(blocks) + "\n"


def _block(given: Character, remarks: list[str]) -> str:
    character = powered(given)
    groups = grouped_entries(character, lists_gear=True)
    bare = [group[0] for group in groups if len(group) == 1 and _is_bare(group[0])]
    listed = [group for group in groups if group[0] not in bare]
    aimed = [each for group in groups for each in group if each.attack]
    aimed.sort(key=lambda each: [attack is each.attack for attack in character.attacks].index(True))
    lines = [
        _title(character),
        _abilities(character),
        *_section("Powers", [line for each in listed if not each[0].equipment for line in _powers(each)]),
        *_section("Equipment", [line for each in listed if each[0].equipment for line in _powers(each)]),
        _list("Advantages", [_advantage(*each) for each in advantages(character)]),
        _list("Skills", _skills(character)),
        f"Offense: Initiative {character.initiative:+}",
        *(f"  {_attack(each, each.attack, each in bare)}" for each in aimed if each.attack),
        _list("Defense", [f"{name.title()} {_total(getattr(character, name))}" for name in _DEFENSES]),
        *_section("Notes", [*remarks, *sentences(given)]),
    ]
    return "\n".join(filter(None, lines))


def _title(character: Character) -> str:
    name, minion = one_line(character.name), " (Minion)" * character.minion
    usual = f"{name}{minion} • PL {character.pl}"
    return usual if read_title(usual).name == name else f'Name: "{name}"\nPL {character.pl}{minion}'


def _is_bare(entry: Entry) -> bool:
    """Strength alone is no power, so all is said in its attack's line."""
    plain = entry.attack and not (entry.attack.power or entry.linked or entry.equipment)
    return bool(plain) and entry.effect == "Strength-based Damage 0"


def _section(heading: str, lines: list[str]) -> list[str]:
    return [f"{heading}:", *(f"  {one_line(each)}" for each in lines)] if lines else []


def _list(heading: str, items: list[str]) -> str:
    return f"{heading}: {', '.join(items)}" if items else ""


def _total(value: int | str) -> str:
    return {"absent": "—", "immune": "Immune"}.get(str(value), str(value))


def _abilities(character: Character) -> str:
    ranks = (
        f"{short.upper()} {'—' if getattr(character, name) == 'absent' else character.rank_of(name)}"
        for short, name in ABBREVIATIONS.items()
        if name in ABILITIES
    )
    return "  ".join(ranks) if character.is_built else ""


def _advantage(name: str, rank: int, subject: str) -> str:
    return name + f" {rank}" * (rank > 1) + f" ({subject})" * bool(subject)


def _skills(character: Character) -> list[str]:
    names = sorted(each for each in {*character.skills, *character.enhanced} if base_skill(each) in SKILLS)
    ranks = {name: character.skills.get(name, 0) + character.enhanced.get(name, 0) for name in names}
    return [
        f"{name} {f'{count} ' * (count > 0)}({character.rank_of(SKILLS[base_skill(name)]) + count:+})"
        for name, count in ranks.items()
        if count
    ]


def _powers(group: list[Entry]) -> list[str]:
    return [
        "• AE: " * bool(place)
        + f"{entry.label}: " * bool(entry.label)
        + (_RANGES[entry.attack.range] if entry.attack else "")
        + " linked to ".join(each.words for each in (entry, *entry.linked))
        for place, entry in enumerate(group)
    ]


def _effect(part: Attack) -> str:
    words = f"{effect_name(part)} {part.rank}"
    if part.effect in ("move object", "nullify"):
        return words
    defense = f" {part.resisted_by.title()}" * (part.resisted_by != "toughness")
    return f"{words}, DC {base_dc(part.effect, Rules()) + part.rank}{defense}"


def _attack(entry: Entry, attack: Attack, whole: bool) -> str:
    based = "Strength-based " * (whole and entry.label != "Unarmed")
    words = [
        attack.range.title(),
        area_words(attack) * (not whole),
        based + " linked to ".join(map(_effect, (attack, *attack.linked))),
        "Multiattack" * (attack.multiattack and not whole),
        "Reaction" * (attack.reaction and not whole),
        f"Crit. {20 - attack.improved_critical}-20" * bool(attack.improved_critical),
        *([*entry.details, *entry.modifiers] if whole else ()),
    ]
    bonus = "—" if attack.bonus is None or attack.reaction else f"{attack.bonus:+}"
    # "Damage +8" would be a rank.
    name = one_line(entry.label) + ":" * entry.label.lower().endswith(
        ("damage", "affliction", "weaken", "rank")
    )
    return f"{name} {bonus} ({', '.join(filter(None, words))})"
