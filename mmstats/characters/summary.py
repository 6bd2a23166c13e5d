"""A character in words and small tables."""

from mmstats.characters.costs import costs
from mmstats.characters.field_traits import MOVEMENT, own_field_traits
from mmstats.characters.limits import breaches, implied_pl, lopsided
from mmstats.characters.names import ABBREVIATIONS
from mmstats.characters.registry import RANKED_POWERS
from mmstats.characters.traits import FATIGUE, Traits
from mmstats.display import Block, Bullets, Heading, Table, in_words, plural
from mmstats.rules.traits import ABILITIES, DEFENSES

_RANKED = [name for name in (*RANKED_POWERS, "armor") if name not in MOVEMENT]


def character_blocks(character: Traits) -> list[Block]:
    kind = " minion" * character.minion + ", powers nullified" * character.nullified
    blocks: list[Block] = [Heading(f"{character.name} (PL {character.pl}{kind})")]
    if character.is_built:
        short = [name.upper() for name, ability in ABBREVIATIONS.items() if ability in ABILITIES]
        blocks.append(Table(short, [[_ability(character, name) for name in ABILITIES]], 0))
    totals = [f"{character.initiative:+}", *(str(getattr(character, name)) for name in DEFENSES)]
    blocks.append(Table(["Initiative", *map(str.title, DEFENSES)], [totals], 0))
    blocks.append(Bullets([str(attack._blocks()[0]) for attack in character.attacks] or ["No attacks"]))
    lists = {
        "Skills": [
            f"{name} {bonus:+}" for name in character.skills if (bonus := character.bonus(name)) is not None
        ],
        "Advantages": character.advantages,
        "Traits": trait_words(character),
        "Held, and can be disarmed": [each.name for each in character.attacks if each.disarmable],
        "Summons": [each._words() for each in character.summons if not each.present],
        "Brings": [each._words() for each in character.summons if each.present],
        "Arrays": array_words(character),
        "On a field": own_field_traits(character)
        + ([f"starts at {list(character.at)}"] if character.at else []),
        "Switched on": character.switched_on,
        "Conditions": character.conditions,
    }
    blocks += [f"{title}: {', '.join(items)}." for title, items in lists.items() if items]
    if part := part_in_scene(character):
        blocks.append(f"In a fight: {'; '.join(part)}.")
    blocks.append(f"Cost: {costs(character)}")
    level, broken = f"Its numbers imply PL {implied_pl(character)}", breaches(character)
    blocks.append(f"{level}. Limits broken:" if broken else f"{level}, and break no limit.")
    blocks.append(Bullets([f"{breach}." for breach in broken]))
    if uneven := lopsided(character):
        blocks.append(f"Worth a look: {'; '.join(uneven)}.")
    if character.all_not_modelled:
        blocks.append(f"Not modelled: {'; '.join(character.all_not_modelled)}.")
    return [*blocks, Bullets(character.notes)]


def starting_state(character: Traits) -> list[str]:
    """Such as ["starts staggered and with 2 bruises"]; nothing for one who is fresh."""
    state = ["staggered"] * character.staggered + [("", *FATIGUE)[character.fatigue]]
    state += [f"with {plural(character.bruises, 'bruise')}"] * bool(character.bruises)
    return [f"starts {in_words([*filter(None, state)])}"] * any(state)


def part_in_scene(character: Traits) -> list[str]:
    """How it comes into a fight, and when it leaves."""
    arrives, flees = character.arrives, character.flees
    arrival = f"arrives {'when' if isinstance(arrives, str) else 'in round'} {arrives}"
    return starting_state(character) + [arrival] * bool(arrives) + [f"flees when {flees}"] * bool(flees)


def _ability(character: Traits, name: str) -> str:
    if getattr(character, name) == "absent":
        return "absent"
    natural = f" ({getattr(character, name) or 0} natural)" if character.enhanced.get(name) else ""
    return f"{character.rank_of(name)}{natural}"


def array_words(character: Traits) -> list[str]:
    shared = {
        name: [each.name for each in character.attacks if each.array == array]
        for name, array in character.arrayed.items()
    }
    return [
        f"{name.replace('_', ' ').title()} is off during {' or '.join(attacks)}"
        for name, attacks in shared.items()
        if attacks and getattr(character, name)
    ]


def trait_words(character: Traits) -> list[str]:
    return [
        *(
            f"{name.replace('_', ' ').title()} {rank}"
            for name in _RANKED
            if (rank := getattr(character, name))
        ),
        *(
            f"Enhanced {name.title()} {rank}"
            for name, rank in character.enhanced.items()
            if name not in ABILITIES or not character.is_built
        ),
        *(f"Protection {rank} against {name}" for name, rank in character.protection_against.items()),
        *(f"Immunity to {name}" for name in character.immunities),
        *(f"half Immunity to {name}" for name in character.half_immunities),
        *(f"weakness to {name}" for name in character.weaknesses),
        *[f"can bring down {character.obscures} concealment"] * (character.obscures != "none"),
        *(
            f"{level} {name}"
            for name in ("concealment", "cover")
            if (level := getattr(character, name)) != "none"
        ),
        *(
            name.replace("_", " ")
            for name in ("reflect", "in_favored_environment", "aloft", "accurate_sense", "surprised")
            if getattr(character, name)
        ),
        *([] if character.hero_points is None else [f"hero points {character.hero_points}"]),
        *([] if character.tactics is None else [f"{character.tactics} tactics"]),
    ]
