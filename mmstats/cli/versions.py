"""The options that describe several versions of an encounter, for `compare` and `sweep fight`."""

import re
from collections.abc import Callable, Sequence
from typing import Annotated, Any, NamedTuple

import typer

from mmstats.characters.adventure_variants import place_of_scene, restaged, unswitched
from mmstats.characters.adventures import Adventure
from mmstats.characters.encounters import SIDES, Encounter
from mmstats.characters.single_traits import SETTINGS, WORDS
from mmstats.characters.switches import spelled
from mmstats.characters.tactics import PRESETS, Tactics
from mmstats.characters.variants import dial_named
from mmstats.cli import adventure_options, encounters, field, options, switches, values
from mmstats.cli.rules import typed_rules
from mmstats.errors import InputError, choice, fold, quoted


def _option(name: str, help: str, metavar: str = "N") -> Any:
    return options.option(name, help=help, metavar=metavar, panel="What to vary: a..b, a..b:step or a,b,c")


Files = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="FILE...", help="Encounter or adventure files. Give them first.", show_default=False
    ),
]
PartySize = Annotated[str | None, _option("--party-size", "How many heroes: the first ones, or all in turn.")]
VillainCount = Annotated[str | None, _option("--villain-count", "The same, for the villains.")]
HeroPL = Annotated[str | None, _option("--hero-pl", "The highest hero's PL; the others keep their distance.")]
VillainPL = Annotated[str | None, _option("--villain-pl", "The same, for the villains.")]
Rerolls = Annotated[str | None, _option("--gm-rerolls", "The villains' rerolls.")]
Distance = Annotated[str | None, _option("--distance", "Between the sides, on a field; or none.", "FEET")]
Spread = Annotated[str | None, _option("--spread", "Between neighbours in a line.", "FEET")]
Room = Annotated[str | None, _option("--room", "How far from the middle one can go.", "FEET")]
Ceiling = Annotated[str | None, _option("--ceiling", "How high one can go.", "FEET")]
Targets = Annotated[str | None, _option("--targets", "The most foes that each area catches.")]
Rest = Annotated[str | None, _option("--rest", "In an adventure, the minutes after a scene.")]
Award = Annotated[str | None, _option("--award", "In an adventure, the hero points given after a scene.")]
Scene = Annotated[
    str | None, options.option("--scene", help="In an adventure, vary this scene alone.", metavar="NAME")
]
Traits = Annotated[
    list[str] | None,
    _option(
        "--set",
        "A trait of a fighter, side, task, ending or custom rule: Thug.count=2..8, TASK.dc=15,20, "
        "ENDING.round=4..8, RULE.on=no,yes. Repeatable.",
        "NAME.TRAIT=N",
    ),
]
BothTactics = Annotated[
    str | None,
    _option(
        "--tactics", "Presets, each with any changes and orders: simple,typical,target=focus.", "TACTICS"
    ),
]
HeroTactics = Annotated[str | None, _option("--hero-tactics", "The same, for the heroes.", "TACTICS")]
VillainTactics = Annotated[str | None, _option("--villain-tactics", "The same, for the villains.", "TACTICS")]
Surprised = Annotated[str | None, _option("--surprised", "heroes, villains or none.", "SIDE")]
Rule = Annotated[
    list[str] | None, _option("--rule", "A ruling or house rule: die=d20,3d6. Repeatable.", "NAME=VALUE")
]


class Versions(NamedTuple):
    """`changes` are keywords for `compare` and `sweep`. Those that are lists are varied."""

    encounters: list[Any]
    """Encounters, or adventures."""
    changes: dict[str, Any]

    @property
    def several(self) -> bool:
        return len(self.encounters) > 1 or any(isinstance(each, list) for each in self.changes.values())


def build(
    files: Files = None,
    heroes: encounters.Heroes = None,
    villains: encounters.Villains = None,
    bystanders: encounters.Bystanders = None,
    party_size: PartySize = None,
    villain_count: VillainCount = None,
    hero_pl: HeroPL = None,
    villain_pl: VillainPL = None,
    gm_rerolls: Rerolls = None,
    traits: Traits = None,
    tactics: BothTactics = None,
    hero_tactics: HeroTactics = None,
    villain_tactics: VillainTactics = None,
    surprised: Surprised = None,
    rule: Rule = None,
    distance: Distance = None,
    spread: Spread = None,
    room: Room = None,
    ceiling: Ceiling = None,
    targets: Targets = None,
    switch: switches.Switches = None,
    rest: Rest = None,
    award: Award = None,
    scene: Scene = None,
) -> Versions:
    numbers = {"party_size": party_size, "villain_count": villain_count}
    numbers |= {
        "hero_pl": hero_pl,
        "villain_pl": villain_pl,
        "gm_rerolls": gm_rerolls,
        "rest": rest,
        "award": award,
    }
    changes = {
        name: values.several(name, "whole", text) for name, text in numbers.items() if text is not None
    }
    ground = {"distance": distance, "spread": spread, "room": room, "ceiling": ceiling} | {"targets": targets}
    changes |= {name: field.typed(name, text) for name, text in ground.items() if text is not None}
    changes |= _traits(traits or ()) | ({} if scene is None else {"scene": scene})
    fixed: dict[str, Any] = {
        "tactics": tactics,
        "hero_tactics": hero_tactics,
        "villain_tactics": villain_tactics,
    }
    if any(len(_each_tactics(text)) > 1 for text in fixed.values() if text is not None):
        encounters.refuse_idle_tactics(*fixed.values())
        given, fixed = {name: text for name, text in fixed.items() if text is not None}, {}
        changes |= {name: _tactics(f"--{name.replace('_', '-')}", text) for name, text in given.items()}
    if surprised is not None and "," in surprised:
        caught = [choice("side for --surprised", each, (*SIDES, "none")) for each in surprised.split(",")]
        changes["surprised"] = [None if side == "none" else side for side in caught]
    else:
        fixed["surprised"] = surprised
    named: Sequence[str | None] = files or [None]
    sides = {"heroes": heroes, "villains": villains, "bystanders": bystanders}
    built = [adventure_options.either(file=file, **sides, **fixed) for file in named]
    for name, settings in switches.listed(switch).items():
        for each in built:
            (known,) = spelled(
                {name: True}, (one for met in adventure_options.scenes_of(each) for one in met.fighters)
            )
        changes[f"{known}.on"] = settings if len(settings) > 1 else settings[0]
    typed: list[dict[str, Any]] = []

    def ruled(met: Encounter) -> Encounter:
        typed.append(own := typed_rules(rule, met.rules.custom, sweeping=True))
        fixed = isinstance(own.get("custom"), tuple)
        return met._version(rules=met.rules.replace(custom=own.pop("custom"))) if fixed else met

    built = [_with_each_scene(each, ruled, scene) for each in built]
    if any(each != typed[0] for each in typed):
        raise InputError(
            "--rule custom=no,yes needs one file, or files and scenes with the same custom rules. "
            "To vary one rule, use --set RULE.on=no,yes."
        )
    return Versions(built, changes | typed[0])


def _with_each_scene(
    subject: Encounter | Adventure, change: Callable[[Encounter], Encounter], scene: str | None
) -> Encounter | Adventure:
    if isinstance(subject, Encounter):
        return change(subject)
    only, had = place_of_scene(subject, scene), unswitched(subject)
    changed = [change(each) if only in (None, place) else each for place, each in enumerate(had)]
    return subject if changed == had else restaged(subject, changed)


takes_versions = encounters.taking(build)


def _traits(settings: Sequence[str]) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    for setting in settings:
        if not (parts := re.fullmatch(r"(.+?\.[^.=]+)=(.*)", setting)):
            raise InputError(
                f'--set takes NAME.TRAIT=VALUES, such as "Thug.count=2..8", not {quoted(setting)}.'
            )
        name, text = parts[1].strip(), parts[2]
        if name in changes:
            raise InputError(f"{name} is set twice. Give it once, and list values as a,b,c.")
        changes[name] = _trait_values(name, text)
    return changes


def _trait_values(name: str, text: str) -> Any:
    trait = dial_named(name).trait
    if trait == "tactics":
        return _tactics(name, text)
    if trait not in ("arrives", "flees", "uses", "targets"):
        switch = trait in (*SETTINGS, "on")
        return values.several(name, "choice" if trait in WORDS else "flag" if switch else "whole", text)
    # These may be left unset, and the commas within a formula's brackets part no values.
    found: list[Any] = []
    for part in _outside_brackets(text):
        value = None if fold(part) == "none" else part if "(" in part else values.several(name, "whole", part)
        found += value if isinstance(value, list) else [value]
    return found if len(found) > 1 or ".." in text else found[0]


def _outside_brackets(text: str) -> list[str]:
    parts: list[str] = []
    for piece in text.split(","):
        if parts and parts[-1].count("(") > parts[-1].count(")"):
            parts[-1] += f",{piece}"
        else:
            parts.append(piece)
    return parts


def _each_tactics(text: str) -> list[list[str]]:
    """A second preset starts the next tactics: "simple,typical,target=focus" is two."""
    found: list[list[str]] = [[]]
    for part in text.split(","):
        if "=" not in part and any("=" not in each for each in found[-1]):
            found.append([])
        found[-1].append(part)
    return found


def _tactics(option: str, text: str) -> Tactics | list[Tactics]:
    encounters.refuse_names_after_commas(option, text)
    listed = _each_tactics(text)
    if not all(any(fold(part) in PRESETS for part in parts) for parts in listed):
        raise InputError(
            f"{option}: where tactics are varied, each needs one of {', '.join(PRESETS)}, "
            f"as in typical,typical,target=focus; not {quoted(text)}."
        )
    found = [encounters.tactics_from(option, ",".join(parts), Tactics()) for parts in listed]
    return found if len(found) > 1 else found[0]
