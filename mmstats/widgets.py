"""Sliders and a live chart for a check, an attack, an encounter or an adventure, in a notebook."""

import io
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from mmstats.adventures.outcomes import AdventureResult, adventure
from mmstats.characters import names
from mmstats.characters.adventure_variants import adventure_caption, place_of_scene, varied_adventure
from mmstats.characters.adventures import Adventure
from mmstats.characters.character import Character
from mmstats.characters.encounters import Encounter
from mmstats.characters.tactics import PRESETS, Tactics
from mmstats.characters.variants import SHORTHANDS, Dial, caption, dial_named, varied
from mmstats.display import Block, Bullets, Heading, as_html, sentence_case
from mmstats.errors import InputError, quoted, unknown, whole
from mmstats.fights.outcomes import FightResult, checked_encounter, fight
from mmstats.results import side_by_side
from mmstats.rolls.arguments import ARGUMENTS
from mmstats.rolls.attacks import attack
from mmstats.rolls.checks import check
from mmstats.rolls.questions import QUESTIONS, SETTINGS
from mmstats.rolls.roll_results import RollResult
from mmstats.rules.options import DEFAULTS
from mmstats.rules.traits import ABILITIES, DEFENSES, SKILLS
from mmstats.sampling.runs import checked_seed


class Control(NamedTuple):
    """A slider over a range, a menu of labelled values, or with neither a tick box."""

    label: str
    start: Any
    choices: range | Mapping[str, Any] | None = None


Shown = RollResult | FightResult | AdventureResult
Answer = Callable[[dict[str, Any]], Shown]

# Each argument's start unless one is given, and the ends of its slider.
_CHECK = {
    "bonus": (5, -5, 25),
    "dc": (15, 0, 40),
    "modifier": (0, -10, 10),
    **dict.fromkeys(["routine", "extra_effort", "hero_point"], (False, 0, 1)),
}
_ATTACK = {
    **dict.fromkeys(["bonus", "rank", "defense", "resistance"], (10, 0, 20)),
    "bruises": (0, 0, 10),
    **dict.fromkeys(["power_attack", "accurate_attack"], (0, 0, 5)),
    **dict.fromkeys(["hero_point", "target_hero_point"], (False, 0, 1)),
}
_DIALS = {"villain_pl": (1, 20), "hero_pl": (1, 20), "party_size": (1, 8), "hero_points": (0, 5)}
_OF_SETTING = {
    "distance": (0, 250),
    "spread": (0, 60),
    "ceiling": (0, 250),
    "targets": (1, 10),
    "gm_rerolls": (0, 5),
}
"""These have a slider if they are given."""
_BETWEEN = {"rest": (0, 15), "award": (0, 3)}
_SHORT = SHORTHANDS | {"hero_points": "heroes.hero_points"}
_FIGHTS, _FIGHTERS_PLAYED = 5_000, 30_000
"""A crowd gets fewer fights, so that it too redraws within a second."""


def explore(
    subject: Callable[..., Any] | Encounter | Adventure, character: Character | None = None, **arguments: Any
) -> Any:
    """Sliders and a live chart for `mm.check`, `mm.attack`, an encounter or an adventure, as a widget.

    A keyword gives a control its starting value, or fixes an argument that has none. An encounter
    takes what a sweep of fights takes, and a number for "NAME.TRAIT" adds a slider.

    The box's `result` is the answer on show, or None while it shows an error. Its `controls` are
    the widgets, by argument.
    """
    arguments["seed"] = checked_seed(arguments.get("seed"))  # The same dice for every setting.
    if isinstance(subject, Adventure):
        if character is not None:
            raise InputError("an adventure has its own characters. Give only keywords after it.")
        return _box(*_for_adventure(subject, arguments), while_dragging=False)
    if isinstance(subject, Encounter):
        if character is not None:
            raise InputError("an encounter has its own characters. Give only keywords after it.")
        return _box(*_for_encounter(subject, arguments), while_dragging=False)
    if subject is not check and subject is not attack:
        named = getattr(subject, "__name__", None) or quoted(subject)
        raise InputError(f"explore takes mm.check, mm.attack, an Encounter or an Adventure, not {named}.")
    return _box(*_for_roll(subject, arguments | {"character": character}), while_dragging=True)


def _slider(label: str, start: int, low: int, high: int) -> Control:
    return Control(label, start, range(min(low, start), max(high, start) + 1))


def _for_roll(function: Callable[..., Any], arguments: dict[str, Any]) -> tuple[dict[str, Control], Answer]:
    known = QUESTIONS[function].defaults()
    for name in arguments.keys() - {*known, *SETTINGS}:
        raise unknown("argument", name, [*known, *SETTINGS])
    given = {
        name: value if name in SETTINGS else ARGUMENTS[name].checked(name, value)
        for name, value in arguments.items()
        if value is not None
    }
    controls, settled = dict[str, Control](), set[str]()
    if character := given.get("character"):
        settled |= {"bonus", "rank"}
        controls |= _traits(character, given) if function is check else _attacks(character, given)
    if "target" in given:
        settled |= {"defense", "resistance"}
        given = {"bruises": given["target"].bruises} | given
    if given.get("area") or given.get("range") == "perception":
        settled |= {"bonus", "power_attack", "accurate_attack", "hero_point"}
    if given.get("range") == "perception":
        settled |= {"defense"}
    for name, (usual, low, high) in (_CHECK if function is check else _ATTACK).items():
        if name not in settled:
            label, start = sentence_case(name), given.get(name, usual)
            controls[name] = Control(label, start) if usual is False else _slider(label, start, low, high)
    return controls, lambda values: function(**{"trials": 0} | given | values)


def _traits(character: Character, given: Mapping[str, Any]) -> dict[str, Control]:
    start = names.trait("trait", given.get("trait", next(iter(character.skills), "perception")))
    menu = {trait.title(): trait for trait in [*SKILLS, *ABILITIES, *DEFENSES, *character.skills, start]}
    return {"trait": Control("Trait", start, dict(sorted(menu.items())))}


def _attacks(character: Character, given: Mapping[str, Any]) -> dict[str, Control]:
    options = [each.name for each in character.attacks]
    if not options:
        return {}
    start = given.get("using", options[0])
    return {"using": Control("Attack", start, {name: name for name in [*options, start]})}


def _ends(name: str) -> tuple[int, int]:
    if name in (usual := _DIALS | _OF_SETTING | _BETWEEN):
        return usual[name]
    dial = dial_named(name)
    return max(dial.limits[0], -5), min(dial.limits[1], 40 if dial.trait == "dc" else 20)


def _for_adventure(night: Adventure, given: dict[str, Any]) -> tuple[dict[str, Control], Answer]:
    run = {name: given.pop(name) for name in ("trials", "seed", "workers") if name in given}
    scene = given.pop("scene", None)
    starts = {name: value for name, value in given.items() if type(value) is int and name not in DEFAULTS}
    fixed = {name: value for name, value in given.items() if name not in starts}
    place, staged = place_of_scene(night, scene), night._staged
    places = range(len(staged)) if place is None else [place]
    usual = {"villain_pl": max(each.pl for at in places for each in night._staged[at].villains)}
    usual |= {name: dial_named(name).reading(staged[0]) or 0 for name in ("hero_pl", "party_size")}
    if followed := [night.scenes[at] for at in places if at + 1 < len(staged)]:
        usual |= {name: max(getattr(each, name) for each in followed) for name in _BETWEEN}
    controls = {}
    for name, start in (usual | starts).items():
        words = adventure_caption(name)
        controls[name] = _slider(words[:1].upper() + words[1:], start, *_ends(name))

    def answer(values: dict[str, Any]) -> AdventureResult:
        moved = {name: value for name, value in values.items() if name in starts or value != usual[name]}
        changed = varied_adventure(night, fixed | {"villain_pl": values["villain_pl"]} | moved, scene)
        trials = min(_FIGHTS, _FIGHTERS_PLAYED // sum(len(each.fighters) for each in changed._staged))
        return adventure(changed, **{"trials": max(trials, 1)} | run)

    return controls, answer


def _for_encounter(encounter: Encounter, given: dict[str, Any]) -> tuple[dict[str, Control], Answer]:
    run = {name: given.pop(name) for name in ("trials", "seed", "workers") if name in given}
    short = {dial_named(long): name for name, long in _SHORT.items()}
    starts, fixed = dict[str, int](), dict[str, Any]()
    for name, value in given.items():
        dial = dial_named(_SHORT.get(name, name)) if "." in name or name in _SHORT | _OF_SETTING else None
        if dial is None or isinstance(value, str | bool | None):
            fixed[_SHORT.get(name, name)] = value
        elif short.get(dial, name) in starts:
            raise InputError(f"the {dial} is given twice. Give it once.")
        else:
            starts[short.get(dial, name)] = whole(name, value)
    encounter = checked_encounter(varied(encounter, fixed))
    on_field = dict.fromkeys(["distance"] * (encounter.distance is not None))

    controls = dict[str, Control]()
    for name in _DIALS | on_field | starts:
        dial, words = dial_named(_SHORT.get(name, name)), caption(name)
        label, start = words[:1].upper() + words[1:], starts.get(name, dial.reading(encounter))
        controls[name] = _slider(label, start or 0, *_ends(name))
    if (
        "hero_points" not in starts
        and len(set(Dial("heroes", "hero_points").readings(encounter).values())) > 1
    ):
        # No one number says what these heroes have.
        each = {f"{points} each": points for points in range(_DIALS["hero_points"][1] + 1)}
        controls["hero_points"] = Control("Hero points", "own", {"as written": "own", **each})
    for name in ("hero_tactics", "villain_tactics"):
        own = (getattr(encounter, name) or encounter.tactics)._without_orders()  # `varied` keeps them.
        presets = {preset: Tactics(preset) for preset in PRESETS}
        controls[name] = Control(sentence_case(name), own, presets | {str(own): own})

    def answer(values: dict[str, Any]) -> FightResult:
        changes = {
            _SHORT.get(name, name): value
            for name, value in values.items()
            if name in starts or value != controls[name].start
        }
        changed = varied(encounter, changes)
        trials = min(_FIGHTS, _FIGHTERS_PLAYED // len(changed.fighters))
        return fight(changed, **{"trials": trials} | run)

    return controls, answer


def _headlines(result: Shown) -> list[Block]:
    if isinstance(result, RollResult):
        return [side_by_side([""], result._headlines()), Bullets(result.notes)]
    if isinstance(result, AdventureResult):
        heading = Heading(f"{result.adventure.name}: {result.verdict}")
        return [heading, result.advice, result._figures_block(), Bullets(result._cautions())]
    figures = {"heroes win": result.win, "a hero falls": result.any_hero_falls, "rounds": result.mean_rounds}
    return [
        Heading(f"{result.encounter.name}: {result.verdict}"),
        side_by_side([""], (([words], figure) for words, figure in figures.items())),
        Bullets(result._cautions()),
    ]


def _styled(blocks: list[Block]) -> str:
    """With JupyterLab's look for tables, which a widget does not get unasked."""
    return f'<div class="jp-RenderedHTMLCommon" style="line-height:1.4;padding:1em 0">{as_html(blocks)}</div>'


def _chart(result: Shown) -> bytes:
    from matplotlib.figure import Figure

    # pyplot never hears of this figure, so none piles up or appears under the cell. Fixed margins
    # save the second pass that a layout engine takes.
    figure, file = Figure((6.6, 4.2), facecolor="white"), io.BytesIO()
    left = 0.3 if isinstance(result, AdventureResult) else 0.11  # For the scenes' names.
    result.plot(ax=figure.add_axes((left, 0.22, 0.97 - left, 0.58)))
    figure.savefig(file, format="png", dpi=120, pil_kwargs={"compress_level": 1})
    return file.getvalue()


def _box(controls: Mapping[str, Control], answer: Answer, *, while_dragging: bool) -> Any:
    try:
        import ipywidgets as widgets  # type: ignore[import-untyped]
    except ImportError:
        raise InputError(
            'explore needs ipywidgets. In your clone of mmstats, run: pip install ".[notebook]"'
        ) from None

    def widget(control: Control) -> Any:
        # A label is shown as text, but dollar signs in it would still start maths.
        label, choices = control.label.replace("$", r"\$"), control.choices
        look = {"value": control.start, "description": label, "style": {"description_width": "130px"}}
        look["layout"] = {"width": "360px"}
        if isinstance(choices, range):
            return widgets.IntSlider(
                min=choices[0], max=choices[-1], continuous_update=while_dragging, **look
            )
        return (
            widgets.Dropdown(options=list(choices.items()), **look) if choices else widgets.Checkbox(**look)
        )

    # What is wrong from the start is raised, since no control may be able to mend it.
    first = answer({name: control.start for name, control in controls.items()})
    inputs = {name: widget(control) for name, control in controls.items()}
    text = widgets.HTML(layout={"width": "360px"})
    image = widgets.Image(format="png", layout={"width": "600px", "max_width": "100%"})
    box = widgets.HBox(
        [widgets.VBox([*inputs.values(), text]), image],
        layout={"flex_flow": "row wrap", "align_items": "flex-start"},
    )
    box.controls, box.text, box.chart = inputs, text, image

    def show(result: Shown) -> None:
        # Both are made before either is sent, so that they never show different settings.
        text.value, image.value = _styled(_headlines(result)), _chart(result)
        box.result, image.layout.visibility = result, "visible"

    def update(_: object) -> None:
        try:
            show(answer({name: each.value for name, each in inputs.items()}))
        except InputError as error:
            box.result, image.layout.visibility = None, "hidden"
            text.value = _styled([Heading("That cannot be played"), str(error)])

    show(first)
    for each in inputs.values():
        each.observe(update, "value")
    return box
