"""Adventures in TOML."""

import os
from pathlib import Path
from typing import Any

from mmstats.characters.adventures import MOST_SCENES, Adventure, Scene
from mmstats.characters.character import Character
from mmstats.characters.encounters import Encounter
from mmstats.characters.values import text
from mmstats.errors import InputError, at, choice, fold, quoted
from mmstats.formats.contents import SETTINGS, Contents, Group, spelled
from mmstats.formats.loading import Loader, checked_path, file_and_name
from mmstats.formats.recognition import unfenced
from mmstats.formats.room import FOR_A_FIGHT, Room
from mmstats.formats.toml_files import FORMAT, contents_of, encoded, table_in, table_of
from mmstats.formulas import SIDE_NAMES
from mmstats.input_files import decoded, named, read_bytes

_OF_ENCOUNTER = (*SIDE_NAMES, *SETTINGS)


def load_adventure(path: str | os.PathLike[str]) -> Adventure:
    """The adventure in a TOML file. Each of its `[[scenes]]` names an encounter's `file`, or has its keys."""
    return read_adventure(path, Loader())


def read_adventure(path: str | os.PathLike[str], loader: Loader) -> Adventure:
    file = checked_path(path)
    with at(named(path)):
        table = table_in(decoded(unfenced(read_bytes(file)), named(path)))
        if not any(fold(key) == "scenes" for key in table):
            raise InputError(
                'it has no scenes. An adventure lists them, each as [[scenes]] with file = "docks.toml". '
                "For a single encounter, use fight."
            )
        table, scenes = spelled(table, Adventure._fields), list[Scene]()
        entries = table["scenes"] if isinstance(table["scenes"], list) else [table["scenes"]]
        if len(entries) > MOST_SCENES:
            raise InputError(f"scenes may list at most {MOST_SCENES}, not {len(entries):,}.")
        for place, entry in enumerate(entries, 1):
            with at(f"scenes[{place}]"):
                party = scenes[0].encounter._given["heroes"] if scenes else ()
                scenes.append(_scene(entry, file, loader, party))
        return Adventure(**table | {"scenes": scenes})


def is_adventure(path: str) -> bool:
    try:
        return os.path.isfile(path) and "scenes" in map(fold, table_in(decoded(read_bytes(Path(path)), path)))
    except InputError:
        return False


def is_scene(path: Path) -> bool:
    """Whether it is FILE#SCENE, of an adventure."""
    file, name = file_and_name(path)
    return bool(name) and is_adventure(str(file))


def read_any(path: Path, loader: Loader, room: Room) -> Contents:
    """What the loader reads, or one scene of an adventure."""
    if not is_scene(path):
        return loader.read(path, room)
    file, name = file_and_name(path)
    scenes = read_adventure(file, loader).encounters
    title = choice(f"scene in {named(file)}", name, scenes)
    given: dict[str, Any] = {"name": title} | scenes[title]._given
    groups = [Group(side, given.get(side, ())) for side in SIDE_NAMES]
    return Contents.of(groups, room, {key: given[key] for key in SETTINGS if key in given})


def _scene(entry: Any, path: Path, loader: Loader, party: tuple[Character, ...]) -> Scene:
    if not isinstance(entry, str | dict):
        raise InputError(f"a scene must be a table of its keys, or the name of a file, not {quoted(entry)}.")
    keys = spelled(
        {"file": entry} if isinstance(entry, str) else entry, ("file", *Scene._fields, *_OF_ENCOUNTER)
    )
    if "file" in keys and "encounter" in keys:
        raise InputError("give file or encounter, not both: each says which fight it is.")
    given = keys.pop("file", None) or keys.pop("encounter", None)
    own = {key: keys.pop(key) for key in _OF_ENCOUNTER if key in keys}
    parts = [contents_of(own, path, loader.include, FOR_A_FIGHT, has_sides=True)]
    if isinstance(given, dict):
        parts.insert(0, contents_of(given, path, loader.include, FOR_A_FIGHT, has_sides=True))
    elif given is not None:
        parts.insert(0, loader.include(path.parent / text("file", given).replace("\\", "/"), FOR_A_FIGHT))
    return Scene(encounter=_joined(parts, party), **keys)


def _joined(parts: list[Contents], party: tuple[Character, ...]) -> Encounter:
    """Keys beside a file take the place of the file's. Only the first scene needs heroes.

    Where they stood there says nothing of another scene.
    """
    fields: dict[str, Any] = {"heroes": [each.replace(at=None) if each.at else each for each in party]}
    for part in parts:
        fields |= {**part.settings, **{side: part.side(side) for side in SIDE_NAMES if part.side(side)}}
    return Encounter(**fields)


def adventure_bytes(adventure: Adventure) -> bytes:
    scenes = [
        {key: item for key, item in each._given.items() if key != "encounter"} | table_of(each.encounter)
        for each in adventure.scenes
    ]
    own = {key: adventure._given[key] for key in ("name", "switches") if key in adventure._given}
    return encoded({"format": FORMAT} | own | {"scenes": scenes}, {})
