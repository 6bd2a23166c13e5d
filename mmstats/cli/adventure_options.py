"""The options that describe an adventure, for every command that takes one."""

from collections.abc import Sequence
from typing import Annotated, Any

import typer

import mmstats
from mmstats.characters.adventures import Adventure
from mmstats.characters.encounters import Encounter
from mmstats.characters.switches import overlaid
from mmstats.cli import encounters, field, options, switches
from mmstats.errors import InputError, at, fold, quoted

File = Annotated[
    str, typer.Argument(metavar="FILE", help="An adventure file. Give it first.", show_default=False)
]


def build(
    file: File,
    heroes: encounters.Heroes = None,
    tactics: encounters.BothTactics = None,
    hero_tactics: encounters.HeroTactics = None,
    villain_tactics: encounters.VillainTactics = None,
    rule: options.Rule = None,
    distance: field.Distance = None,
    spread: field.Spread = None,
    room: field.Room = None,
    ceiling: field.Ceiling = None,
    switch: switches.Switch = None,
) -> Adventure:
    """The adventure in the file, with the other options applied to each of its scenes."""
    found = mmstats.load_adventure(file)
    party, scenes = encounters.side("heroes", heroes or []), []
    typed = switches.typed(switch)
    for name, scene in zip(found.names, found.scenes, strict=True):
        encounter = scene.encounter._with_sides(None, heroes=party) if party else scene.encounter
        own = {key: on for key, on in encounter.switches.items() if fold(key) not in map(fold, typed)}
        changed = encounters.changed(
            encounter, tactics, hero_tactics, villain_tactics, rule, switches=own or None
        )
        with at(f"the scene {quoted(name)}"):
            changed = field.placed(changed, distance=distance, spread=spread, room=room, ceiling=ceiling)
        scenes.append(scene.replace(encounter=changed))
        party = [
            each.replace(at=None) if each.at else each for each in party
        ]  # That was for the first scene.
    return found.replace(scenes=scenes, switches=overlaid(found.switches, typed) or None)


def either(**typed: Any) -> Encounter | Adventure:
    """What the file holds, for a command that takes an encounter or an adventure."""
    from mmstats.formats.adventure_files import is_adventure

    if typed["file"] is None or not is_adventure(typed["file"]):
        return encounters.build(**typed)
    for name in ("villains", "bystanders", "surprised", "gm_rerolls"):
        if typed.pop(name, None):
            raise InputError(
                f"--{name.replace('_', '-')} is for one encounter, not an adventure. Leave it out."
            )
    return build(**typed)


def scenes_of(subject: Encounter | Adventure) -> Sequence[Encounter]:
    return subject._staged if isinstance(subject, Adventure) else [subject]


takes_either = encounters.taking(either, encounters.build)
takes_adventure = encounters.taking(build)
