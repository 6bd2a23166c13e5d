"""The skills that a fighter rolls in a fight."""

from functools import lru_cache

from mmstats.characters.character import Character
from mmstats.characters.subjects import named_by
from mmstats.errors import fold

SKILLS_ROLLED = ("Acrobatics", "Athletics", "Deception", "Insight", "Intimidation")
_DAZING = ("Deception", "Intimidation")


def assumed_ranks(character: Character, skill: str) -> int:
    """One who is given by totals alone defends itself as characters of its PL usually do."""
    if character.is_built or character.skill_ranks(skill):
        return 0
    return {"Insight": (character.pl + 1) // 2, "Athletics": character.pl}.get(skill, 0)


def _bonus(character: Character, skill: str) -> int | None:
    return assumed_ranks(character, skill) or character.bonus(skill)


def daze_skill(character: Character) -> str:
    """The better of those that its Daze names, or of both if it names none."""
    named = [each for each in _DAZING if character.advantage("Daze", each)]
    return max(named or _DAZING, key=lambda skill: character.bonus(skill) or 0)


def _fields(character: Character, skill: str, bonus: int) -> tuple[int, ...]:
    mastered, retried = named_by(character, "Skill Mastery"), named_by(character, "Second Chance")
    return bonus, 1, fold(skill) in mastered, fold(skill) in retried


def skill_fields(character: Character, skill: str) -> tuple[int, ...]:
    """The fields of a `Skill` for a task that it can roll. No ranks are assumed."""
    return _fields(character, skill, character.bonus(skill) or 0)


@lru_cache(maxsize=2048)
def skills_of(character: Character) -> list[tuple[int, ...]]:
    """The fields of a `Skill` for each purpose, in the order of their codes."""

    def options(*names: str) -> list[tuple[int, ...]]:
        known = [(name, _bonus(character, name)) for name in names]
        return [_fields(character, name, bonus) for name, bonus in known if bonus is not None]

    def having(**skills: str) -> list[str]:
        return [skill for name, skill in skills.items() if character.advantage(name.replace("_", " "))]

    feints = options("Deception", *having(Agile_Feint="Acrobatics", Startle="Intimidation"))
    if character.flight and character.advantage("Agile Feint"):
        feints.append((character.flight, 1, 0, 0))
    balance, helpless = options("Acrobatics", "Athletics"), (0, 0, 0, 0)
    better = [
        feints,
        options("Deception", "Insight"),
        options("Intimidation", *having(Taunt="Deception")),
        options("Insight", "will"),
        balance,
    ]
    dazing = [options(daze_skill(character)), *(options(each, "Insight", "will") for each in _DAZING)]
    best = [max(each, default=helpless) for each in better + dazing]
    return [*best[: len(better)], min(balance, default=helpless), *best[len(better) :]]
