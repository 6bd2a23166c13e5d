"""Which custom rules apply in a question, and what their words mean there. The rest need a fight."""

from collections.abc import Mapping
from typing import NamedTuple

from mmstats.characters.character import Character
from mmstats.characters.orders import is_called, is_side
from mmstats.errors import InputError, quoted
from mmstats.formulas import COUNTS, SCENE_WORDS, Step, program_of
from mmstats.rolls.ledgers import Bound, Word
from mmstats.rolls.openings import WOUNDS, Opening
from mmstats.rolls.questions import Question
from mmstats.rules.custom import CustomRule


class Party(NamedTuple):
    """Someone in a question. One who is `attacked` has its wounds from the question, not from its sheet."""

    role: str
    character: Character | None
    minion: bool | None = None
    attacked: bool = False
    place: int = 0


def party_of(role: str, given: object) -> Party:
    return Party(role, given, given.minion) if isinstance(given, Character) else Party(role, None)


def refusal(rule: CustomRule, why: str) -> InputError:
    return InputError(f"the rule {quoted(rule.name)} cannot be applied here: {why}.")


def _needs_fight(rule: CustomRule, what: str) -> InputError:
    return refusal(rule, f"it needs {what}, which only a fight knows. Play a fight, or leave the rule out")


def _needs_character(rule: CustomRule, what: str, party: Party) -> InputError:
    return refusal(rule, f"it needs {what} of {party.role}, who is only numbers. Give a character instead")


def bound_rules(
    question: Question,
    owners: Mapping[str, Party],
    other: Party | None = None,
    opening: Opening | None = None,
) -> tuple[Bound, ...]:
    """The rules for the numbers in `owners`, each of which is some party's. Other rules cannot bear on it.

    With an `opening` the parties are fighters of an encounter, and no rule is refused.
    """
    parties = [*owners.values(), *filter(None, [other])]
    attacked = next((each.place for each in parties if each.attacked), -1)
    found = []
    for rule in question.rules.custom:
        party = owners.get(rule.changes)
        if party is None or rule.uses == 0 or not _is_for(question, rule, party, parties, opening):
            continue
        known, following = dict[Word, int](), set[Word]()
        for step in program_of(rule.to):
            word = (step.word, step.name)
            if step.word in ("pl", "minion") or (step.word in COUNTS and step.name is None):
                known[word] = _own(rule, step, party)
                following |= {word} if party.attacked and step.word in WOUNDS else set()
            elif step.word in SCENE_WORDS:
                if opening is None:
                    raise _needs_fight(rule, _spelled(step))
                known[word] = opening.meaning(party.place, step)
                if step.word in WOUNDS and attacked in opening.meant(step, party.place):
                    known[word] -= opening.count(step.word, attacked)
                    following.add(word)
        found.append(Bound(rule, tuple(known.items()), frozenset(following)))
    return tuple(found)


def refuse_turns(question: Question, party: Party, other: Party) -> None:
    """For a question that rests on one turn each."""
    for rule in question.rules.custom:
        if rule.changes == "turns" and rule.uses != 0 and _is_for(question, rule, party, [other], None):
            raise _needs_fight(rule, "the order of turns")


def _spelled(step: Step) -> str:
    return "the round" if step.word == "round" else f"{step.word}({step.name!r})"


def _is_for(
    question: Question, rule: CustomRule, party: Party, parties: list[Party], opening: Opening | None
) -> bool:
    if rule.who is None:
        return True
    if opening is not None:
        return party.place in opening.roll.group(rule.who)
    if is_side(rule.who):
        raise _needs_fight(rule, f"to know whether {party.role} is among the {rule.who}")
    if party.character is not None and is_called(party.character.name, rule.who):
        return True
    if not any(each.character and is_called(each.character.name, rule.who) for each in parties):
        if party.character is None:
            raise _needs_character(rule, f"to find {quoted(rule.who)} by the name", party)
        question.notes.append(f"The rule {rule.name!r} is for {rule.who}, who takes no part here.")
    return False


def _own(rule: CustomRule, step: Step, party: Party) -> int:
    if step.word == "minion" and party.minion is not None:
        return int(party.minion)
    if step.word in ("standing", "out", "fled") or (step.word in WOUNDS and party.attacked):
        return int(step.word == "standing")
    if party.character is None:
        raise _needs_character(
            rule, {"pl": "the PL", "minion": "the sheet"}.get(step.word, "the wounds"), party
        )
    return int(getattr(party.character, step.word))
