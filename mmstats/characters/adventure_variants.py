"""An adventure with some things changed: in its scenes, on its party, or between the scenes."""

from collections.abc import Mapping, Sequence
from typing import Any

from mmstats.characters.adventures import STAGING, Adventure
from mmstats.characters.encounters import Encounter
from mmstats.characters.field_dials import FIELD_DIALS
from mmstats.characters.scene_dials import REROLLS
from mmstats.characters.single_traits import has_area
from mmstats.characters.switches import among, overlaid
from mmstats.characters.variants import SHORTHANDS, Dial, caption, check_name, dial_named, groups, varied
from mmstats.errors import InputError, at, choice, quoted, unknown, whole

BETWEEN = {"rest": "minutes of rest", "award": "hero points awarded"}
"""The keys of a scene that say what comes after it."""


def adventure_caption(name: str) -> str:
    return BETWEEN.get(name) or caption(name)


def place_of_scene(adventure: Adventure, scene: object) -> int | None:
    return None if scene is None else adventure.names.index(choice("scene", scene, adventure.names))


def unswitched(adventure: Adventure) -> list[Encounter]:
    """The scenes as they are changed. Otherwise the party would keep the first scene's switches."""
    return [each._version(switches=None) if each.switches else each for each in adventure._staged]


def restaged(
    adventure: Adventure, encounters: Sequence[Encounter], **between: Mapping[int, Any]
) -> Adventure:
    """With these versions of its `unswitched` scenes, and any of BETWEEN by place."""
    scenes = []
    for place, (scene, old, new) in enumerate(
        zip(adventure.scenes, adventure._staged, encounters, strict=True)
    ):
        if old.switches:
            new = new._version(switches=overlaid(among(old.switches, new.fighters), new.switches) or None)
        after = {key: values[place] for key, values in between.items() if place in values}
        scenes.append(scene.replace(encounter=new, **after))
    drafted = adventure.replace(scenes=scenes, switches=None)
    # Once more, so that no later scene seems to have heroes of its own.
    return drafted.replace(
        scenes=[each.replace(encounter=met) for each, met in zip(scenes, drafted._staged, strict=True)]
    )


def _has(encounter: Encounter, name: str) -> bool:
    """Whether the scene has what this name varies."""
    if name == "targets":
        return any(map(has_area, encounter.fighters))
    if "." not in name:
        return True
    try:
        dial = dial_named(name)
        return bool(dial.places(encounter) if isinstance(dial, Dial) else dial.spelled(encounter))
    except InputError:
        return False


def _is_of_party(encounter: Encounter, name: str) -> bool:
    if "." not in SHORTHANDS.get(name, name) or not _has(encounter, name):
        return name == "heroes"
    dial = dial_named(name)
    if not isinstance(dial, Dial) or dial.trait in STAGING:
        return False
    return all(place < len(encounter.heroes) for place in dial.places(encounter))


def _places(adventure: Adventure, name: str, scene: int | None) -> tuple[list[int], bool]:
    """The scenes in which a change is made, and whether `scene` had a say in that."""
    staged = adventure._staged
    if name in BETWEEN:
        if len(staged) == 1 or scene == len(staged) - 1:
            raise InputError(f"{name} comes after a scene, so after the last it changes nothing.")
        return list(range(len(staged) - 1)) if scene is None else [scene], True
    check_name(name)
    if _is_of_party(staged[0], name):
        return list(range(len(staged))), False
    if name in ("villains", "bystanders") and scene is None:
        raise InputError(f"say in which scene to replace the {name}.")
    found = [place for place, each in enumerate(staged) if _has(each, name)]
    if not found and name not in (REROLLS, *FIELD_DIALS):
        dial = dial_named(name)
        if isinstance(dial, Dial):
            raise unknown("fighter", dial.fighter, [known for each in staged for known in groups(each)])
        raise InputError(
            f"no scene has a task, an ending, a custom rule or a switch that fits {quoted(name)}."
        )
    return ([scene], True) if scene is not None and scene in found else (found or [0], False)


def places_changed(adventure: Adventure, names: Sequence[str], scene: object) -> dict[str, list[int]]:
    """For each name, the scenes in which it is varied."""
    place = place_of_scene(adventure, scene)
    found = {name: _places(adventure, name, place) for name in names}
    if place is not None and not any(confined for _, confined in found.values()):
        raise InputError(
            f"nothing that is varied belongs to the scene {quoted(adventure.names[place])}, and the party is "
            "the same in every scene. Leave scene out."
        )
    return {name: places for name, (places, _) in found.items()}


def _by_scene(encounters: Sequence[Encounter], name: str, value: Any, places: list[int]) -> dict[int, Any]:
    """Power levels keep their distances from the highest in any scene."""
    dial = dial_named(name) if "." in SHORTHANDS.get(name, name) else None
    if not isinstance(dial, Dial) or dial.trait != "pl":
        return dict.fromkeys(places, value)
    levels = {place: dial.reading(encounters[place]) or 0 for place in places}
    step = whole("pl", value) - max(levels.values())
    return {place: max(level + step, min(value, 1)) for place, level in levels.items()}


def varied_adventure(adventure: Adventure, changes: Mapping[str, Any], scene: object = None) -> Adventure:
    """Each change is made in every scene that has what it names, or in `scene` alone if that has it."""
    encounters = unswitched(adventure)
    values = {
        name: _by_scene(encounters, name, changes[name], places)
        for name, places in places_changed(adventure, list(changes), scene).items()
    }
    between = {name: values.pop(name) for name in BETWEEN if name in values}
    for place, title in enumerate(adventure.names):
        with at(f"the scene {quoted(title)}"):
            own = {name: each[place] for name, each in values.items() if place in each}
            encounters[place] = varied(encounters[place], own)
    return restaged(adventure, encounters, **between)
