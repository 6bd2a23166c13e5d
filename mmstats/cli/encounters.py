"""The options that describe an encounter, for every command that takes one."""

import inspect
from collections.abc import Callable, Sequence
from functools import wraps
from itertools import pairwise
from typing import Annotated, Any

import typer

import mmstats
from mmstats.characters.character import Character
from mmstats.characters.encounters import SIDES, Encounter
from mmstats.characters.foes import foe_hint
from mmstats.characters.notes import short
from mmstats.characters.presets import without_orders_of
from mmstats.characters.switches import overlaid
from mmstats.characters.tactics import CHOICES, ORDERS, PRESETS, Tactics
from mmstats.cli import field, options, switches, values
from mmstats.cli.rules import typed_rules
from mmstats.display import in_words
from mmstats.errors import InputError, choice, fold, quoted
from mmstats.formats.room import FOR_A_FIGHT
from mmstats.formulas import SIDE_NAMES
from mmstats.rules.options import Rules

SEVERAL_VALUES = {f"--{side}" for side in SIDE_NAMES}
"""Options that may be repeated, and that take every word up to the next option."""


def _option(name: str, help: str, metavar: str) -> Any:
    return options.option(name, help=help, metavar=metavar, panel="Encounter")


_SIDE = (
    'Stat blocks or other files, folders, FILE#NAME, - for standard input, or lineups such as "4 x pl10". '
    "They replace the file's {}."
)
File = Annotated[
    str | None,
    typer.Argument(metavar="FILE", help="An encounter file. Give it first.", show_default=False),
]
Heroes = Annotated[list[str] | None, _option("--heroes", _SIDE.format("heroes"), "WHO...")]
Villains = Annotated[list[str] | None, _option("--villains", _SIDE.format("villains"), "WHO...")]
Bystanders = Annotated[
    list[str] | None, _option("--bystanders", "The same, for those on neither side; or none.", "WHO...")
]
Rerolls = Annotated[
    str | None, _option("--gm-rerolls", "The villains' rerolls, each of which pays a hero point.", "N")
]
BothTactics = Annotated[
    str | None,
    _option(
        "--tactics",
        "simple, typical or expert, with any changes and orders: typical,target=focus,never=Grab+Trip.",
        "TACTICS",
    ),
]
HeroTactics = Annotated[str | None, _option("--hero-tactics", "The same, for the heroes.", "TACTICS")]
VillainTactics = Annotated[str | None, _option("--villain-tactics", "The same, for the villains.", "TACTICS")]
Surprised = Annotated[str | None, _option("--surprised", "heroes, villains or none.", "SIDE")]


def build(
    file: File = None,
    heroes: Heroes = None,
    villains: Villains = None,
    tactics: BothTactics = None,
    hero_tactics: HeroTactics = None,
    villain_tactics: VillainTactics = None,
    surprised: Surprised = None,
    rule: options.Rule = None,
    bystanders: Bystanders = None,
    gm_rerolls: Rerolls = None,
    distance: field.Distance = None,
    spread: field.Spread = None,
    room: field.Room = None,
    ceiling: field.Ceiling = None,
    switch: switches.Switch = None,
) -> Encounter:
    """The encounter in the file, or of the two sides, as the other options change it."""
    encounter = _fighters(file, {"heroes": heroes, "villains": villains, "bystanders": bystanders})
    encounter = field.placed(encounter, distance=distance, spread=spread, room=room, ceiling=ceiling)
    changes: dict[str, Any] = {}
    if surprised is not None:
        side = choice("side for --surprised", surprised, (*SIDES, "none"))
        changes["surprised"] = None if side == "none" else side
    if gm_rerolls is not None:
        changes["gm_rerolls"] = values.number(gm_rerolls)
    if switch:
        changes["switches"] = overlaid(encounter.switches, switches.typed(switch))
    return changed(encounter, tactics, hero_tactics, villain_tactics, rule, **changes)


def changed(
    encounter: Encounter,
    tactics: str | None,
    hero_tactics: str | None,
    villain_tactics: str | None,
    rule: list[str] | None,
    **changes: Any,
) -> Encounter:
    changes |= _tactics_changes(
        encounter, tactics, {"hero_tactics": hero_tactics, "villain_tactics": villain_tactics}
    )
    if rule:
        changes["rules"] = Rules(**encounter.rules.changes() | typed_rules(rule, encounter.rules.custom))
    return encounter._version(**changes)


def taking(
    builder: Callable[..., Any], like: Callable[..., Any] | None = None
) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """For a command whose first parameter is made by `builder`, and which so has its options too.

    A builder that takes any keywords gets the options of the one that it is `like`.
    """
    shared = inspect.signature(like or builder).parameters

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        parameters = [*shared.values(), *list(inspect.signature(command).parameters.values())[1:]]

        @wraps(command)
        def run(**typed: Any) -> None:
            command(builder(**{name: typed.pop(name) for name in shared}), **typed)

        run.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
            [each.replace(kind=each.KEYWORD_ONLY) for each in parameters]
        )
        run.__annotations__ = {each.name: each.annotation for each in parameters}
        return run

    return decorate


takes_encounter = taking(build)


def _fighters(file: str | None, typed: dict[str, list[str] | None]) -> Encounter:
    from mmstats.formats.files import load_either

    sides = {name: side(name, texts) for name, texts in typed.items() if texts}
    if file is None:
        if not sides.keys() >= set(SIDES):
            order = f" Every word after --{next(iter(sides))} joins that side." if sides else ""
            raise InputError(f"give an encounter file first, or both --heroes and --villains.{order}")
        return Encounter(**sides)
    found = load_either(file, FOR_A_FIGHT)
    if not isinstance(found, Encounter):
        raise InputError(
            f"{file} is no encounter, which has every fighter among the heroes or the villains, and some of "
            "each. To use its characters as one side, give it after --heroes or --villains."
        )
    if not sides:
        return found
    return found._with_sides(None, **sides)._version(
        name=short(f"{found.name} (other {in_words(list(sides))})")
    )


def side(name: str, texts: Sequence[str]) -> list[Character]:
    """The "heroes", "villains" or "bystanders" from files and lineups. An encounter gives that side only."""
    if name == "bystanders" and [*map(fold, texts)] == ["none"]:
        return []
    fighters: list[Character] = []
    for text in texts:
        if not values.names_someone(text):
            raise InputError(
                f"--{name} takes files and lineups, and {quoted(text)} is neither. "
                f'A lineup needs a PL, and quotes: "2 x brick pl10".{foe_hint(text)}'
            )
        fighters += (
            mmstats.lineup(text) if values.is_lineup(text) else mmstats.load_characters(text, side=name)
        )
    return fighters


def tactics_from(option: str, text: str, base: Tactics) -> Tactics:
    """Tactics from "expert" or "typical,target=focus,never=Grab+Trip".

    Without a preset, the changes apply to `base`. Either way, its orders stay unless they are given anew.
    """
    given: dict[str, Any] = {}
    refuse_names_after_commas(option, text)
    try:
        for part in text.split(","):
            name, equals, value = part.partition("=")
            name, value = (choice("choice", name, (*CHOICES, *ORDERS)), value) if equals else ("preset", part)
            if name in ORDERS:
                given[name] = [*given.get(name, ()), *filter(str.strip, value.split("+"))]
                continue
            if name in given:
                raise InputError(f"the {name} is given twice. Write it as in typical,target=focus.")
            given[name] = value
        return Tactics(**given)._replacing(base) if "preset" in given else base.replace(**given)
    except InputError as error:
        raise InputError(f"{option}: {error}") from None


def refuse_names_after_commas(option: str, text: str) -> None:
    for before, part in pairwise(text.split(",")):
        after_order = fold(before.partition("=")[0]) in map(fold, ORDERS)
        if after_order and "=" not in part and fold(part) not in ("", *PRESETS):
            meant = f"{before.strip()}+{part.strip()}"
            raise InputError(f"{option}: join the names of an order with +, as in {quoted(meant)}.")


def refuse_idle_tactics(*typed: str | None) -> None:
    if None not in typed:
        raise InputError(
            "--tactics changes nothing beside --hero-tactics and --villain-tactics. Leave it out."
        )


def _tactics_changes(encounter: Encounter, both: str | None, own: dict[str, str | None]) -> dict[str, Any]:
    """`--tactics` comes before the file's tactics for a side, and a side's own option before that."""
    refuse_idle_tactics(both, *own.values())
    changes: dict[str, Any] = {}
    if both is not None:
        changes["tactics"] = tactics_from("--tactics", both, encounter.tactics)
        typed = tactics_from("--tactics", both, Tactics())
        for name in own:
            if (base := getattr(encounter, name)) is not None:
                changes[name] = without_orders_of(tactics_from("--tactics", both, base), typed)
    shared = changes.get("tactics", encounter.tactics)._without_orders()
    for name, text in own.items():
        if text is not None:
            base = changes.get(name, getattr(encounter, name)) or shared
            changes[name] = tactics_from(f"--{name.replace('_', '-')}", text, base)
    return changes
