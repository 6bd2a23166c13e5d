"""What a result says of its field, or of the one that it lacks."""

from collections.abc import Iterable, Iterator, Sequence

from mmstats.characters.character import Character
from mmstats.characters.encounters import SIDES, Encounter
from mmstats.characters.field_summary import unused_settings
from mmstats.characters.field_traits import field_traits
from mmstats.characters.registry import EFFECTS, Bearing
from mmstats.characters.targeting import flies
from mmstats.display import in_words
from mmstats.errors import InputError, quoted
from mmstats.rules.field import CROWD

ON_A_FIELD = (
    "The field is a flat plane with no terrain, and nobody blocks the way. Cover and concealment are fixed.",
    f"At most {CROWD} make close attacks on one target in a round. Whoever leaps or teleports up to a flyer "
    "lands safely.",
    "On a field an area catches whoever is in it, friends too unless it is Selective, and no more than its "
    "targets if those were given. A shapeable area spares friends, and takes seven foes at its least size.",
    "Unless its movement is straight, one who cannot reach a foe may throw something. With no abilities "
    "given, it has half its PL as the bonus and its close Damage as the rank.",
)
SCENES_ON_A_FIELD = {
    "flees": "Whoever flees runs for the nearest edge of the room, and can be attacked until it is past it.",
    "bystanders": "Bystanders never attack, and are not healed. They move only to flee or to reach a task.",
}
DUEL_WITHOUT_FIELD = "A duel is fought without a field: each can always reach the other, unless aloft."
_SUGGESTION = "Distance could matter here"
HOW_TO_ASK = "Play it on a field with --distance 60, or distance = 60 in the encounter."
_HOLDING = ("hindered", "immobile", "bound", "restrained")


def require_field(encounter: Encounter) -> None:
    if encounter.distance is None:
        raise InputError(
            f"{quoted(encounter.name)} has no field, and so no map. Give it one with --distance 60, or "
            "distance = 60 in the encounter."
        )


def unused_traits(encounter: Encounter, fighter: Character) -> Iterator[tuple[str, bool]]:
    """What the fighter has for a field that is not there, and whether it could decide the fight."""
    traits = field_traits(fighter) if encounter.distance is None else []
    major = [
        each
        for each in traits
        if (effect := EFFECTS.get(each.split()[0].lower())) and effect.bearing is Bearing.MAJOR
    ]
    for listed, decisive in ((major, True), ([each for each in traits if each not in major], False)):
        if listed:
            yield f"{', '.join(listed)} (only on a field)", decisive


def _fights_close(fighter: Character) -> bool:
    return bool(fighter.attacks) and all(each.range == "close" and not each.area for each in fighter.attacks)


def _reasons(encounter: Encounter) -> dict[str, bool]:
    fighters = encounter.heroes + encounter.villains
    attacks = {attack for each in fighters for attack in each.attacks}
    degrees = " ".join(
        words for each in attacks for part in (each, *each.linked) for words in part.conditions
    )
    return {
        "areas": any(each.area for each in attacks),
        "flyers": any(map(flies, fighters)),
        "speed": any(each.speed or each.leaping or each.teleport for each in fighters),
        "snares": any(word in degrees for word in _HOLDING),
        f"more than {CROWD} close attackers": any(
            sum(map(_fights_close, getattr(encounter, side))) > CROWD for side in SIDES
        ),
    }


def could_matter(encounter: Encounter) -> bool:
    return any(_reasons(encounter).values())


def suggestion(encounters: Sequence[Encounter]) -> list[str]:
    """One note for them all, unless the user has found the field already or could not ask for one."""
    if any(each.distance is not None or DUEL_WITHOUT_FIELD in each._order_notes for each in encounters):
        return []
    reasons = list(
        dict.fromkeys(name for each in encounters for name, holds in _reasons(each).items() if holds)
    )
    return [f"{_SUGGESTION}, with {in_words(reasons)}. {HOW_TO_ASK}"] if reasons else []


def without_suggestion(lines: Iterable[str]) -> list[str]:
    """For a result that joins the notes of several fights, and makes one suggestion of its own."""
    return [line for line in lines if not line.startswith(_SUGGESTION)]


def field_notes(*encounters: Encounter) -> list[str]:
    """Where some have a field, what the others leave unused is no news."""
    if any(each.distance is not None for each in encounters):
        return []
    unused = dict.fromkeys(note for each in encounters for note in unused_settings(each))
    return [*unused, *suggestion(encounters)]
