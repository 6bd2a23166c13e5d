"""Flyers who could keep out of reach, and the encounter in which they do or do not."""

from mmstats.characters.encounters import Encounter


def flyers(encounter: Encounter) -> list[int]:
    """The places of those who could attack from where some foe's close attack cannot reach them.

    On a field there are none to place, since flyers choose their own height.
    """
    if encounter.distance is not None:
        return []
    grounded = [
        any(
            not (each.flight or each.aloft) and any(attack.range == "close" for attack in each.attacks)
            for each in side
        )
        for side in (encounter.villains, encounter.heroes)
    ]
    return [
        place
        for place, each in enumerate(encounter.heroes + encounter.villains)
        if grounded[encounter._side_of(place)]
        and (each.aloft or (each.flight and any(attack.range != "close" for attack in each.attacks)))
    ]


def placed(encounter: Encounter, aloft: bool) -> Encounter:
    """The encounter with all those flyers aloft, or none of them."""
    fighters = list(encounter.fighters)
    for place in flyers(encounter):
        fighters[place] = fighters[place].replace(aloft=aloft, flight=max(fighters[place].flight, 1))
    return encounter._with_fighters(fighters)
