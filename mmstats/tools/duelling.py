"""A character alone against one foe, as `tradeoffs` and `effective_pl` play it."""

from typing import Any

from mmstats.characters.character import Character
from mmstats.characters.encounters import Encounter
from mmstats.characters.summary import starting_state
from mmstats.display import in_words
from mmstats.fights.field_notes import DUEL_WITHOUT_FIELD, could_matter
from mmstats.rolls.arguments import checked_rules
from mmstats.rules.options import Rules


def duel(character: Character, foe: Character, tactics: Any, rules: Rules | None) -> Encounter:
    """One against one, each with only the hero points that its sheet states."""
    pair, notes = [character.replace(hero_points=character.hero_points or 0), foe], []
    for at, each in enumerate(pair):
        if left := [key for key in ("arrives", "flees") if getattr(each, key) is not None]:
            pair[at] = each.replace(**dict.fromkeys(left))
            notes.append(
                f"A duel is fought from start to end: when {each.name} {in_words(left)} is left out."
            )
        if each.at:
            pair[at] = pair[at].replace(at=None)
            notes.append(DUEL_WITHOUT_FIELD)
        notes += [f"{each.name} {state}, as on the sheet." for state in starting_state(each)]
    # Orders and custom rules were written for some other fight, and may name those who are not in this one.
    bare = [each.replace(tactics=None) if each.tactics else each for each in pair]
    staged = Encounter(heroes=bare[:1], villains=bare[1:], tactics=tactics)
    notes += [DUEL_WITHOUT_FIELD] * could_matter(staged)
    return staged._with_sides(heroes=pair[:1], villains=pair[1:], rules=checked_rules(rules))._noting(notes)


def unreached_by_tactics(encounter: Encounter, tactics: object) -> list[str]:
    """A note on those who keep their own tactics, if others were asked for."""
    own = [each.name for each in encounter.fighters if each.tactics and tactics is not None]
    return [f"The tactics that were given do not reach {in_words(own)}, whose own come first."] * bool(own)
