"""The traits of a character that count only on a field."""

from mmstats.characters.traits import Traits
from mmstats.rules.traits import FIELD_ADVANTAGES

MOVEMENT = ("speed", "leaping", "teleport")


def own_field_traits(character: Traits) -> list[str]:
    """Such as ["Speed 3", "reach +10 feet"]."""
    ranked = [f"{name.title()} {rank}" for name in MOVEMENT if (rank := getattr(character, name))]
    return ranked + [f"reach +{character.reach} feet"] * bool(character.reach)


def field_traits(character: Traits) -> list[str]:
    """With its advantages, and the kinds of thing that its attacks have."""
    kinds = (
        words
        for attack in character.attacks
        for words, has in (
            ("the shape of an area", attack.shape not in (None, "burst")),
            ("the size of an area", attack.area_size),
            ("Selective", attack.selective),
            ("Extended Range", attack.extended_range > 0),
            ("Diminished Range", attack.extended_range < 0),
            ("Reach", attack.reach),
        )
        if has
    )
    advantages = (str(each) for each in character._advantages if each.name in FIELD_ADVANTAGES)
    return [*own_field_traits(character), *advantages, *dict.fromkeys(kinds)]
